// A beekeepers' API. In `v2`, the fields of its answers are in camel case, lists have an envelope, and errors a new shape.
import { randomUUID } from 'node:crypto';
import { has, pick } from '../common/build.mjs';
import { serveSite } from '../common/site.mjs';
import { PAGES } from './pages.mjs';

const camel = (value) => {
  if (Array.isArray(value)) return value.map(camel);
  if (!value || typeof value !== 'object') return value;
  const renamed = (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [renamed(key), camel(each)]));
};
const json = (body, status = 200, headers = {}) => ({ status, headers, body: has('v2') ? camel(body) : body });
const list = (items) => json(has('v2') ? { items } : items);
const refusal = (status, code, field) =>
  json(has('v2') ? { error: { code, field } } : { error_code: code, error_field: field }, status);

const HIVES = [
  { id: 1, hive_name: 'Clover', frame_count: 10, queen: { marked_colour: 'blue', born_in: 2025 } },
  { id: 2, hive_name: 'Heather', frame_count: pick(8, { 'no-frames': 0, 'frames-as-text': '8' }), queen: null },
  { id: pick(3, { 'same-id': 2 }), hive_name: pick('Linden', { nameless: '' }), frame_count: 12, queen: null },
];
const INSPECTIONS = [
  { id: 14, hive_id: 1, done_on: has('dateless') ? undefined : '2026-06-20', mite_count: pick(2, { mites: 11 }) },
  { id: 13, hive_id: 2, done_on: '2026-06-11', mite_count: 4 },
  { id: 12, hive_id: 1, done_on: pick('2026-06-02', { unsorted: '2026-06-25' }), mite_count: 0 },
  { id: 11, hive_id: 1, done_on: '2026-05-14', mite_count: 1 },
  { id: 10, hive_id: 1, done_on: '2026-04-09', mite_count: 3 },
];
const PRICES = { 'jar-small': 450, 'jar-large': pick(800, { dearer: 850 }) };
const [harvests, tokens, jobs] = [new Map(), new Map(), new Map()];
const issue = () => {
  const pair = { access_token: randomUUID(), refresh_token: randomUUID() };
  tokens.set(pair.access_token, pair.refresh_token);
  return json({ ...pair, token_type: 'Bearer', expires_in: pick(900, { 'short-life': 30 }) });
};
const bearer = ({ headers }) => headers.authorization?.replace('Bearer ', '');

function quote({ lines }) {
  const priced = lines.map(({ sku, quantity }) => ({
    ...{ sku, quantity, unit_price: PRICES[sku] },
    line_total: PRICES[sku] * (has('flat-line') ? 1 : quantity),
  }));
  const net = priced.reduce((sum, line) => sum + line.line_total, 0);
  const vat = Math.round(net * pick(0.2, { 'low-vat': 0.19 }));
  const gross = net + (has('no-vat') ? 0 : vat);
  return json({
    lines: priced,
    net_total: net,
    vat_total: vat,
    gross_total: gross,
    currency: pick('EUR', { gbp: 'GBP' }),
  });
}

function harvest({ hive, grams }) {
  if (hive === undefined) return refusal(422, 'required', pick('hive', { 'other-field': 'grams' }));
  if (grams <= 0 && !has('any-weight')) return refusal(pick(422, { crash: 500 }), 'too_small', 'grams');
  if (!HIVES.some(({ id }) => id === hive)) return refusal(404, pick('no_such_hive', { 'other-code': 'gone' }), 'hive');
  const made = { id: randomUUID(), hive_id: hive, weight_grams: grams, is_bottled: has('bottled') };
  if (!has('harvest-lost')) harvests.set(made.id, { ...made, weight_grams: has('lighter') ? grams - 1 : grams });
  return json(made, 201, { location: `/api/harvests/${has('wrong-place') ? 1 : made.id}` });
}

let polls = 0;
function report({ last }) {
  if (has('first-poll-fails') && polls++ === 0) return refusal(500, 'broken');
  const isDone = Date.now() - jobs.get(last) > 250 && !has('stuck');
  const state = isDone ? pick('done', { 'job-fails': 'failed' }) : 'running';
  return json({
    job_state: state,
    ...(isDone && { row_count: pick(3, { 'short-count': 2 }), file_url: '/files/hives.csv' }),
  });
}

serveSite(PAGES, {
  'GET /api/hives': () => list(has('hive-lost') ? HIVES.slice(0, 2) : HIVES),
  'GET /api/hives/*': ({ last, headers }) => {
    const cached = { etag: `"hive-${last}"`, 'cache-control': `private, max-age=${pick(60, { 'long-cache': 600 })}` };
    if (headers['if-none-match'] === cached.etag && !has('never-cached')) return { status: 304, headers: cached };
    const hive = HIVES.find(({ id }) => id === Number(last));
    return json(has('red-queen') ? { ...hive, queen: { ...hive.queen, marked_colour: 'red' } } : hive, 200, cached);
  },
  'GET /api/inspections': ({ query }) =>
    list(
      INSPECTIONS.filter(({ hive_id }) => has('any-hive') || hive_id === Number(query.hive))
        .filter(({ done_on }) => has('any-day') || !(done_on < query.since))
        .filter(() => !has('none-done'))
        .map((each, i) => (has('hiveless') && i > 0 ? { ...each, hive_id: undefined } : each)),
    ),
  'POST /api/quotes': ({ sent }) => quote(JSON.parse(sent)),
  'POST /api/harvests': ({ sent }) => harvest(JSON.parse(sent)),
  'GET /api/harvests': () => list([...harvests.values()]),
  'DELETE /api/harvests/*': ({ last }) => {
    if (!has('harvest-stays')) harvests.delete(last);
    return { status: 204 };
  },
  'POST /api/login': ({ sent }) =>
    JSON.parse(sent).password === 'clover-comb-7731' ? issue() : refusal(401, 'denied'),
  'POST /api/doors': ({ sent }) => {
    const { user, password } = JSON.parse(sent);
    const isLetIn = user === 'maud' ? password === 'clover-comb-7731' : has('strangers-in');
    return isLetIn ? json({}) : refusal(401, 'denied');
  },
  'POST /api/refresh': ({ sent }) => {
    const [old] = [...tokens].find(([, refresh]) => refresh === JSON.parse(sent).token) ?? [];
    if (!old) return refusal(401, 'denied');
    if (!has('old-token-lives')) tokens.delete(old);
    return issue();
  },
  'GET /api/me': (asked) =>
    tokens.has(bearer(asked))
      ? json({ user_name: 'maud', roles: pick(['keeper'], { 'made-admin': ['keeper', 'admin'], roleless: [] }) })
      : refusal(401, 'denied'),
  'POST /api/reports': () => {
    const id = randomUUID();
    jobs.set(id, Date.now());
    return json({ job_id: id }, 202);
  },
  'GET /api/reports/*': report,
  'GET /files/hives.csv': () => ({
    type: pick('text/csv', { 'as-html': 'text/html' }),
    body: `name,frames\nClover,${pick(10, { 'csv-wrong': 100 })}\nHeather,8\n${has('csv-short') ? '' : 'Linden,12\n'}`,
  }),
});
