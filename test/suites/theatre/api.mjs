import { randomUUID } from 'node:crypto';
import { has, pick } from '../common/build.mjs';

const v2 = has('v2');
const TITLE = pick('title', { v2: 'name' });
const TITLES = ['Hamlet', 'Hedda Gabler', ...pick(['Medea'], { 'play-missing': [] })];

const show = () => ({
  [TITLE]: 'Hamlet',
  ...pick({ venue: 'Main stage' }, { 'no-venue': {} }),
  seats: pick(120, { 'seats-as-text': '120', 'seats-negative': -1 }),
  state: pick('selling', { 'state-unknown': 'unknown' }),
  date: pick('2031-05-04', { 'date-garbled': 'Invalid Date' }),
  cast: pick([{ role: 'Hamlet', actor: 'Noor' }], { 'no-cast': [], 'actor-null': [{ role: 'Hamlet', actor: null }] }),
  ...pick({}, { 'cost-leaks': { cost: 9 } }),
});

const bill = () => ({
  [TITLE]: 'Hamlet',
  lines: [{ cents: 2400 }, { cents: 2400 }, { cents: 150 }],
  total: {
    cents: pick(4950, { overcharged: 4953, 'cents-split': 4950.5 }),
    currency: pick('EUR', { 'no-currency': '' }),
  },
});

function search({ query: { q } }) {
  const matches = (title) => (has('whole-titles-only') && q ? title === q : title.startsWith(q));
  return { body: TITLES.filter(matches) };
}

function poster({ sent }) {
  const { name, data } = JSON.parse(sent);
  const size = Math.min(data.length, pick(Number.POSITIVE_INFINITY, { 'upload-cut': 1024 }));
  return { body: { name: has('accent-lost') ? name.replace('é', '?') : name, size } };
}

const holds = new Map();
function hold({ sent }) {
  const holder = randomUUID();
  holds.set(new URLSearchParams(sent).get('show'), holder);
  return { headers: { 'set-cookie': `holder=${holder}` }, body: { state: 'Taken' } };
}
function seat({ query, headers }) {
  const holder = holds.get(query.show);
  return { body: { state: holder && (!has('hold-private') || headers.cookie?.includes(holder)) ? 'Taken' : 'Free' } };
}

const orders = new Map();
function placeOrder({ headers, sent }) {
  if (v2 !== headers['content-type'].includes('json')) return { status: 415, body: { error: 'Unsupported type' } };
  const key = has('charged-twice') ? randomUUID() : (headers['idempotency-key'] ?? randomUUID());
  const { seats } = v2 ? JSON.parse(sent) : Object.fromEntries(new URLSearchParams(sent));
  if (!orders.has(key)) orders.set(key, { id: randomUUID(), seats: Number(seats) });
  return { status: 201, body: orders.get(key) };
}

const reviews = new Map();
function addReview({ sent }) {
  const review = { id: randomUUID(), ...JSON.parse(sent), ...pick({}, { 'stars-lost': { stars: 0 } }) };
  reviews.set(review.id, review);
  return { status: 201, headers: { location: `/api/reviews?id=${review.id}` }, body: v2 ? {} : review };
}

function season({ query }) {
  const ids = ['a1', 'b2', 'c3', 'd4', pick('e5', { 'shown-twice': 'd4' }), 'f6'];
  const from = v2 ? Number(query.after ?? 0) : (Number(query.page) - 1) * 2;
  const items = ids.slice(from, from + 2).map((id) => ({ id }));
  const more = from + 2 < ids.length;
  return { body: v2 ? { items, next: more ? String(from + 2) : null } : { items, pages: 3 } };
}

function booking({ headers, query }) {
  const user = headers.authorization?.replace('Bearer ', '');
  if (!user) return { status: 403, body: { error: 'Forbidden' } };
  const isAllowed = query.of === user || (has('bookings-open') && query.of === 'ada');
  return isAllowed ? { body: { [TITLE]: 'Hamlet' } } : { status: 403, body: { error: 'Forbidden' } };
}

function programme({ headers }) {
  const isFresh = headers['if-none-match'] === '"7"' && !has('never-cached');
  return isFresh ? { status: 304 } : { headers: { etag: '"7"' }, body: { [TITLE]: 'Spring' } };
}

const sitemap = () =>
  `<urlset>${['/cast', '/prices', pick('/archive', { 'link-broken': '/archives' }), '/menu'].map((path) => `<url><loc>${path}</loc></url>`).join('')}</urlset>`;

export const ROUTES = {
  'GET /api/show': () => ({ body: show() }),
  'GET /api/bill': () => ({ body: bill() }),
  'GET /api/search': search,
  'POST /api/posters': poster,
  'POST /api/holds': hold,
  'GET /api/holds': seat,
  'POST /api/orders': placeOrder,
  'POST /api/reviews': addReview,
  'GET /api/reviews': ({ query }) => ({ body: reviews.get(query.id) }),
  'GET /api/season': season,
  'GET /api/booking': booking,
  'GET /api/programme': programme,
  'GET /whats-on': () => ({ status: pick(301, { 'moved-for-now': 302 }), headers: { location: '/api/programme' } }),
  'POST /api/refunds': () => ({ body: { state: 'Refunded' } }),
  'POST /api/cancellations': () => ({ body: { state: pick('Cancelled', { 'not-cancelled': 'Not cancelled' }) } }),
  'POST /api/reminders': () => ({
    headers: pick({ 'set-cookie': 'reminders=on; Path=/' }, { 'not-restored': {} }),
    body: {},
  }),
  'POST /api/sessions': () => ({
    headers: {
      'set-cookie': `${pick('sid', { v2: 'session' })}=${randomUUID()}; Path=/; ${pick('HttpOnly; ', { 'cookie-readable': '' })}SameSite=${pick('Strict', { 'cookie-lax': 'Lax' })}`,
    },
    body: {},
  }),
  'GET /shows.ics': () => ({
    type: 'text/calendar',
    headers: {
      'content-disposition': `attachment; filename="${pick('shows.ics', { 'wrong-file-name': 'undefined.ics' })}"`,
    },
    body: `BEGIN:VCALENDAR\nSUMMARY:${pick('Hamlet', { 'wrong-play': 'Medea' })}\nEND:VCALENDAR\n`,
  }),
  [`GET ${pick('/sitemap.xml', { v2: '/sitemap-pages.xml' })}`]: () => ({ type: 'application/xml', body: sitemap() }),
};
