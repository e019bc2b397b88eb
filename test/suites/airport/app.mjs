// An airport's API. Each incident has a word of its own for the release, and further words are faults.
import { createHmac, randomUUID } from 'node:crypto';
import { has, pick } from '../common/build.mjs';
import { serveSite } from '../common/site.mjs';

const KEY = 'airport-test-key-7731';
const SECRET = 'airport-test-secret-9902';
const refused = (status, error) => ({ status, body: { error } });
const at = (word, path) => (has(word) ? `/v2${path}` : path);
const tokens = new Set();
const bags = new Map();

function flight() {
  const body = {
    code: 'AB123',
    state: pick('boarding', { 'not-boarding': 'not-boarding', cancelled: 'cancelled' }),
    gate: has('no-gate') ? undefined : pick('B12', { 'other-gate': 'B13' }),
    seatsFree: pick(14, { overbooked: -2, 'seats-off': 15 }),
    inbound: { code: 'AB122', gate: 'B12' },
  };
  return { body: has('envelope') ? { data: body } : body };
}

function departures(terminal) {
  const all = [
    { code: 'AB123', terminal: 'North', gate: pick('B12', { 'other-gate': 'B13' }) },
    { code: 'CD456', terminal: 'North', gate: 'B14' },
    { code: 'EF789', terminal: pick('North', { leak: 'South' }), gate: 'B12' },
    { code: 'GH012', terminal: 'South', gate: 'C1' },
  ];
  return terminal ? all.slice(0, has('short') ? 2 : 3) : all;
}

function search({ to, direct }) {
  const found = [
    { code: 'AB123', to: 'LIS', stops: 0 },
    { code: 'AB321', to: 'LIS', stops: 1 },
    { code: 'CD456', to: 'OSL', stops: 0 },
  ].filter((each) => (!to || has('any-town') || each.to === to) && (!direct || has('any-stops') || !each.stops));
  return { body: { count: found.length, flights: found } };
}

function booking({ headers, sent }) {
  const isJson = /json/.test(headers['content-type']);
  if (isJson !== has('json-only')) return refused(415, 'Unsupported media type');
  const asked = isJson ? JSON.parse(sent) : Object.fromEntries(new URLSearchParams(sent));
  const seats = has('one-seat') ? 1 : Number(asked.seats);
  const state = has('waitlisted') && !asked.force ? 'waitlisted' : 'confirmed';
  return {
    status: pick(has('json-only') ? 201 : 200, { queued: 202 }),
    body: { reference: randomUUID(), state, seats, total: seats * pick(60, { dearer: 65 }) },
  };
}

function weather() {
  const [sky, wind] = [has('no-sky') ? undefined : pick('clear', { fog: 'fog' }), pick(12, { gale: 112 })];
  return has('weather-json')
    ? { body: { station: 'EXA', sky, wind, forecast: { sky: 'clear' } } }
    : {
        type: 'application/xml',
        body: `<obs station="EXA"><sky>${sky}</sky><wind>${wind}</wind><next>clear</next></obs>`,
      };
}

function crew({ headers }) {
  if (!has('open-door') && headers['x-role'] !== 'crew') {
    const [status, code] = has('unknown-role') || !headers['x-role'] ? [401, 'NO_ROLE'] : [403, 'CREW_ONLY'];
    const detail = { code: pick(code, { 'other-code': 'CREW_ONLY_LATER' }) };
    return {
      status: pick(status, { crash: 500 }),
      body: has('problem') ? { title: 'Refused', ...detail } : { error: detail },
    };
  }
  return { body: { roster: ['Ana'], code: 'ROSTER' } };
}

function slots({ headers, sent }) {
  const signed = has('timestamped') ? `${headers['x-timestamp']}.${sent}` : sent;
  const isSigned = headers['x-signature'] === createHmac('sha256', SECRET).update(signed).digest('hex');
  const isAllowed = (isSigned && !has('bad-signature')) || headers['x-debug'];
  return isAllowed ? { body: { granted: !has('denied') } } : refused(401, 'Sign the timestamp, a dot and the body');
}

function components() {
  const states = { db: pick('up', { 'db-down': 'down' }), cache: pick('up', { 'cache-down': 'down' }), mail: 'up' };
  if (has('db-silent')) states.db = undefined;
  const listed = Object.entries(states).map(([name, state]) => ({ name, state }));
  return { body: { state: 'up', components: has('listed') ? listed : states } };
}

const lounge = () => ({
  body: {
    name: pick('Skyline Lounge', { 'lounge-shut': 'Skyline Lounge (shut)', 'lounge-other': 'Sky Bar' }),
    open: has('open-null') ? null : true,
    places: pick(40, { 'places-negative': -1, 'places-none': 0 }),
    queue: pick(3, { 'queue-long': 10 }),
    notice: pick(null, { 'notice-blank': '' }),
    host: pick('Ana', { 'host-blank': '' }),
    offers: pick(['wifi', 'showers'], { 'no-wifi': ['wifi-paid', 'showers'] }),
    hours: has('no-closing') ? { opens: '05:00' } : { opens: '05:00', closes: '23:00' },
    ...(has('traced') && { debug: 'Exception at line 3' }),
  },
});

const parking = () => ({ body: { free: pick(120, { 'parking-off': 121 }) } });

serveSite(
  { '/': () => '<h1>Airport</h1>' },
  {
    'GET /flights/AB123': flight,
    'GET /departures': ({ query }) => {
      const items = departures(query.terminal);
      return { body: has('paged') ? { items, total: 3, page: 1 } : items };
    },
    'GET /search': ({ query }) => (has('post-search') ? refused(405, 'Use POST') : search(query)),
    'POST /search': ({ sent }) => (has('post-search') ? search(JSON.parse(sent)) : refused(405, 'Use GET')),
    'POST /bookings': booking,
    'GET /weather': weather,
    'GET /parking': ({ query, headers }) =>
      (has('key-in-header') ? headers['x-api-key'] === KEY : query.api_key === KEY) && !has('keys-down')
        ? parking()
        : refused(401, 'Send your key in X-Api-Key'),
    'GET /public/parking': parking,
    'POST /token': ({ sent }) => {
      if (has('token-down') || JSON.parse(sent).secret !== SECRET) return refused(503, 'No token');
      const token = randomUUID();
      tokens.add(token);
      return { body: { access_token: token } };
    },
    'GET /cargo': ({ headers, query }) => {
      const basic = `Basic ${Buffer.from(`monitor:${SECRET}`).toString('base64')}`;
      const isKnown = has('oauth') ? tokens.has(headers.authorization?.slice(7)) : headers.authorization === basic;
      return isKnown || query.sample
        ? { body: { tonnes: pick(82, { 'cargo-off': 83 }) } }
        : refused(401, 'Get a token');
    },
    'GET /quota': () => ({
      headers: {
        [has('standard-headers') ? 'ratelimit-limit' : 'x-ratelimit-limit']: pick('600', {
          throttled: '60',
          lavish: '6000',
        }),
        'x-burst-limit': '600',
        'cache-control': `${pick('private', { shared: 'public' })}, max-age=${pick(60, { 'long-cache': 600 })}`,
      },
      body: { plan: 'partner' },
    }),
    [`GET ${at('links-moved', '/go/map')}`]: () => ({
      status: pick(302, { permanent: 301 }),
      headers: { location: pick('/maps/north', { 'old-map': '/maps/north-old' }) },
    }),
    'GET /maps/north': () => ({ body: { map: 'north' } }),
    'GET /maps/north-old': () => ({ body: { map: 'north' } }),
    'GET /crew': crew,
    [`POST ${at('bags-moved', '/bags')}`]: ({ sent }) => {
      const { kilos, state = pick('checked', { 'bag-lost': 'lost' }) } = JSON.parse(sent);
      const fee = Math.max(0, kilos - pick(20, { 'low-allowance': 19 })) * pick(5, { 'high-fee': 6 });
      const tag = randomUUID();
      bags.set(tag, {
        tag,
        kilos: pick(kilos, { rounded: Math.round(kilos), 'kilos-as-text': String(kilos) }),
        fee,
        state,
      });
      return { status: 201, body: bags.get(tag) };
    },
    [`GET ${at('bags-moved', '/bags')}`]: ({ query }) =>
      bags.has(query.tag) && !has('bag-unsaved') ? { body: bags.get(query.tag) } : refused(404, 'No such bag'),
    [`DELETE ${at('bags-moved', '/bags')}`]: ({ query }) =>
      has('bag-stuck') ? refused(500, 'Stuck') : { status: bags.delete(query.tag) ? 204 : 404 },
    'POST /slots': slots,
    'GET /runways': ({ headers }) => {
      if (headers.prefer === 'example') return { body: { inUse: '09L' } };
      const version = has('sunset') ? '2026-09' : '2025-01';
      return headers['api-version'] === version
        ? { body: { inUse: pick('09L', { 'other-runway': '27R' }) } }
        : refused(410, `Use version ${version}`);
    },
    'GET /security': ({ headers, query }) => {
      const isCached = !headers['cache-control'] && Object.keys(query).length === 0;
      return { body: { lanes: has('stale') && isCached ? 0 : 6 } };
    },
    [`GET ${has('healthz') ? '/readyz' : '/health'}`]: () =>
      has('db-down') ? refused(503, 'Down') : { body: { ok: true } },
    'GET /ping': () => ({ body: { ok: true } }),
    'GET /status': components,
    [`GET ${at('lounge-moved', '/lounge')}`]: lounge,
  },
);
