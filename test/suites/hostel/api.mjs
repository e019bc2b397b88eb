import { randomUUID } from 'node:crypto';
import { has, pick } from '../common/build.mjs';

const v2 = has('v2');
const NAME = pick('name', { v2: 'title' });
const booked = () => ({
  status: pick(201, { 'booking-down': 500 }),
  body: { state: pick('Booked', { 'not-booked': 'Full', 'booking-down': 'Error' }) },
});

let wishes = '';
function keepWishes({ sent }) {
  if (!has('not-stored')) wishes = JSON.parse(sent).text;
  return { body: {} };
}

function stay() {
  const at = Date.parse(pick('2031-05-04T14:00:00Z', { 'wrong-day': '2031-05-05T14:00:00Z' }));
  return { body: { room: 'Attic', checkIn: v2 ? new Date(at).toISOString() : at / 1000 } };
}

function member() {
  const isActive = !has('lapsed');
  return { body: { name: 'Ines', ...(v2 ? { status: isActive ? 'active' : 'lapsed' } : { active: isActive }) } };
}

function enquiry({ sent }) {
  if (JSON.parse(sent).nights > 0 || has('any-nights')) return { body: { ok: true } };
  const message = pick('nights must be positive', { 'vague-error': 'invalid request' });
  return { status: 422, body: v2 ? { type: 'about:blank', detail: message } : { error: message } };
}

const tokens = new Set();
function token({ sent }) {
  if (new URLSearchParams(sent).get('client_secret') !== 'harbour-lamp-71') return { status: 401, body: {} };
  return { body: { access_token: [...tokens.add(randomUUID())].at(-1) } };
}
function takings({ headers: { authorization = '' } }) {
  const given = authorization.split(' ')[1] ?? '';
  const isKnown = v2 ? tokens.has(given) : atob(given) === 'desk:harbour-lamp-71';
  return isKnown ? { body: { cents: pick(91200, { 'wrong-takings': 0 }) } } : { status: 401, body: {} };
}

let notice = { text: '', version: 1 };
function putNotice({ headers, sent }) {
  if (v2 && headers['if-match'] !== `"${notice.version}"`)
    return { status: 428, body: { error: 'If-Match is required' } };
  notice = { text: has('not-stored') ? '' : JSON.parse(sent).text, version: notice.version + 1 };
  return { body: JSON.parse(sent) };
}

function room({ query }) {
  const keeper = { name: pick('Tomas', { 'wrong-keeper': 'Nobody' }) };
  return { body: { name: 'Attic', keeper: v2 && query.expand !== 'keeper' ? 'k7' : keeper } };
}

function rates() {
  const all = { attic: pick(18, { 'wrong-rate': 81 }), garden: 24, cellar: 18 };
  return { body: { rates: v2 ? Object.entries(all).map(([room, euros]) => ({ room, euros })) : all } };
}

const ROOMS = ['Attic', 'Garden', 'Gate house'];
const found = (q) => ({ body: ROOMS.filter((name) => has('no-filter') || name.startsWith(q ?? '')) });

function beds({ query }) {
  const all = Array.from({ length: 30 }, (_each, i) => ({
    label: `Bed ${i}`,
    cents: i === 20 ? pick(1800, { 'bed-free': 0 }) : 1800,
  }));
  return { body: { [NAME]: 'Beds', beds: all.slice(0, Number(query.limit ?? 5)) } };
}

function weather() {
  const degrees = pick(21, { 'wrong-weather': -99 });
  return v2
    ? { body: { weather: { degrees } } }
    : { type: 'application/xml', body: `<weather><degrees>${degrees}</degrees></weather>` };
}

const lockers = new Set();
function rent() {
  return { status: 201, body: { [NAME]: 'Locker', key: [...lockers.add(randomUUID())].at(-1) } };
}
function giveBack({ query }) {
  if (!has('never-freed')) lockers.delete(query.key);
  return { status: 204 };
}

export const ROUTES = {
  'POST /api/bookings': booked,
  'POST /api/reservations': booked,
  'GET /api/ping': () => ({ body: {} }),
  'GET /api/wishes': () => ({ body: { text: wishes } }),
  'POST /api/wishes': keepWishes,
  'POST /api/door': ({ sent }) => ({
    body: { state: JSON.parse(sent).code === pick('4071', { 'door-stuck': '' }) ? 'Open' : 'Locked' },
  }),
  'GET /api/stay': stay,
  'GET /api/member': member,
  'POST /api/enquiries': enquiry,
  'POST /oauth/token': token,
  'GET /api/takings': takings,
  'GET /api/notice': () => ({ headers: { etag: `"${notice.version}"` }, body: { text: notice.text } }),
  'PUT /api/notice': putNotice,
  'GET /api/room': room,
  'GET /api/rates': rates,
  'GET /api/search': ({ query }) => (v2 ? { status: 405, body: { error: 'Use POST' } } : found(query.q)),
  'POST /api/search': ({ sent }) => found(JSON.parse(sent).query),
  'GET /api/find': ({ query }) => found(v2 ? query.query : query.q),
  'GET /api/beds': beds,
  'GET /api/weather': weather,
  'POST /api/lockers': rent,
  'DELETE /api/lockers': giveBack,
  'GET /api/lockers': ({ query }) => (lockers.has(query.key) ? { body: { taken: true } } : { status: 404, body: {} }),
  'GET /api/greeting': ({ headers }) => ({
    status: headers['accept-language'] === 'de' ? pick(200, { 'german-down': 500 }) : 200,
    body: { [NAME]: 'Hostel' },
  }),
};
