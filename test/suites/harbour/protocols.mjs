// Answers that are more than one JSON object for one address.
import { createHash, randomUUID } from 'node:crypto';
import { has, pick } from '../common/build.mjs';

export const since = (was, is) => pick(was, { v2: is });
const refused = (status, error) => ({ status, body: { error } });
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const digest = (text) => createHash('sha256').update(text).digest('base64url');

const METHODS = {
  [since('berth.get', 'berths.read')]: () => ({ name: 'North 4', depth: pick(12, { shallow: 7 }) }),
  'berth.planned': () => ({ name: 'North 4', depth: 12 }),
  'tide.now': () => ({ state: pick('rising', { 'no-tide': 'unknown' }) }),
};
const SHIPS = ['Alba', 'Brisk', 'Corvo', 'Delta', 'Egret'].map((name, i) => ({ name, tons: 900 + 50 * i }));
const codes = new Map();
const calls = new Map();
const files = new Map();

function call({ id, method }) {
  const result = METHODS[method]?.();
  return { jsonrpc: '2.0', id, ...(result ? { result } : { error: { code: -32601, message: 'Method not found' } }) };
}

function ships({ query }) {
  const page = Number(query.page ?? 1);
  const all = pick(SHIPS, {
    'last-lost': SHIPS.slice(0, -1),
    'tons-as-text': SHIPS.map(({ name, tons }) => ({ name, tons: String(tons) })),
    'last-heavy': SHIPS.with(4, { name: 'Egret', tons: 9 }),
  });
  const items = all.slice(page * 2 - 2, page * 2);
  const next = page * 2 < all.length && `/api/ships?page=${page + 1}`;
  return since(
    { headers: next ? { link: `<${next}>; rel="next"` } : {}, body: items },
    { body: { items, next: next || null } },
  );
}

export const ROUTES = {
  'POST /rpc': ({ sent }) => ({ body: call(JSON.parse(sent)) }),
  'GET /trpc/pilot.me,fees.due': () => ({
    body: [
      { name: 'Ines', licence: pick('valid', { lapsed: 'lapsed' }) },
      { cents: pick(4200, { overbilled: 42000 }) },
    ].map((data) => ({ result: { data: since(data, { json: data }) } })),
  }),
  'GET /api/log': () => ({
    type: 'application/x-ndjson',
    body: pick(['arrived', 'moored', 'cleared'], { unordered: ['moored', 'arrived', 'cleared'] })
      .map(
        (event, i) =>
          `${JSON.stringify({ [since('event', 'type')]: event, crew: i === 2 ? pick(14, { 'crew-lost': 0 }) : 14 })}\n`,
      )
      .join(''),
  }),
  'POST /api/token': () => {
    const role = pick('pilot', { promoted: 'admin' });
    const iat = Math.floor(Date.now() / 1000);
    const claims = { sub: 'ines', ...since({ role }, { roles: [role] }), iat, exp: iat + pick(900, { eternal: 9e8 }) };
    return { body: { token: `${encoded({ alg: 'HS256' })}.${encoded(claims)}.${digest(randomUUID())}` } };
  },
  'GET /api/ships': ships,
  'GET /oauth/authorize': ({ query }) => {
    const code = randomUUID();
    codes.set(code, query.code_challenge);
    return {
      status: 302,
      headers: { location: `/back?code=${code}&state=${pick(query.state, { 'state-lost': 'none' })}` },
    };
  },
  [`POST ${since('/oauth/token', '/oauth/v2/token')}`]: ({ sent }) => {
    const form = new URLSearchParams(sent);
    const isRight = codes.get(form.get('code')) === digest(form.get('code_verifier') ?? '');
    if (!has('code-reusable')) codes.delete(form.get('code'));
    const body = {
      access_token: digest(randomUUID()),
      scope: pick('berths:read', { 'all-scopes': 'berths:read admin' }),
    };
    return isRight ? { body } : refused(400, 'invalid_grant');
  },
  'POST /soap': () => {
    const tag = (name, value) => `<${since('ns1', 'cus')}:${name}>${value}</${since('ns1', 'cus')}:${name}>`;
    const fields =
      tag('Status', pick('CLEARED', { held: 'NOT_CLEARED', partly: 'CLEARED_IN_PART' })) +
      tag('Duty', pick('118.40', { 'duty-off': '118.90' }));
    return { type: 'text/xml', body: `<soap:Envelope><soap:Body>${tag('Answer', fields)}</soap:Body></soap:Envelope>` };
  },
  'POST /api/calls': ({ sent }) => {
    const id = randomUUID();
    calls.set(id, { ...JSON.parse(sent), stage: 'expected' });
    return { status: 201, body: { id } };
  },
  'PATCH /api/calls/*': ({ last, sent }) => {
    if (calls.has(last) && !has('not-moored')) Object.assign(calls.get(last), JSON.parse(sent));
    return { status: 204 };
  },
  'GET /api/calls/*': ({ last }) => {
    const { ship, stage } = calls.get(last) ?? {};
    return ship
      ? { body: { [since('ship', 'vessel')]: pick(ship, { 'other-ship': 'Ghost' }), stage } }
      : refused(404, 'No such call');
  },
  'DELETE /api/calls/*': ({ last }) => ({ status: calls.delete(last) ? 204 : 404 }),
  'GET /api/crane': ({ headers }) =>
    headers.authorization === `Basic ${btoa('monitor:quay-side-17')}`
      ? {
          body: {
            [since('load', 'maxLoad')]: 40,
            reach: pick(32, { 'short-reach': 3 }),
            state: pick('ready', { stuck: 'stuck' }),
          },
        }
      : { ...refused(401, 'Sign in'), headers: { 'www-authenticate': 'Basic' } },
  'GET /api/tariff': () => ({
    body: {
      currency: 'EUR',
      [since('perDay', 'daily')]: pick(85, { dearer: 850 }),
      pilotage: pick(240, { 'free-pilot': 0 }),
    },
  }),
  'GET /api/bonded': () =>
    has('open-store')
      ? { body: { crates: 3 } }
      : {
          status: pick(403, { crashes: 500 }),
          body: { [since('error', 'detail')]: pick('Customs only', { 'other-reason': 'Session expired' }) },
        },
  'GET /api/stores': () => ({ body: { open: pick(2, { 'none-open': 0 }) } }),
  'POST /api/uploads': () => {
    const key = randomUUID();
    return { status: 201, body: { key, [since('url', 'uploadUrl')]: `/bucket/${key}?signature=${digest(key)}` } };
  },
  'PUT /bucket/*': ({ last, query, sent }) => {
    if (query.signature !== digest(last)) return refused(403, 'Wrong signature');
    files.set(last, pick(sent, { 'file-cut': sent.slice(0, -3) }));
    return { status: 200 };
  },
  'GET /api/uploads/*': ({ last }) =>
    files.has(last)
      ? { body: { sha256: digest(files.get(last)), scan: pick('clean', { unscanned: 'skipped' }) } }
      : refused(404, 'No such file'),
};
