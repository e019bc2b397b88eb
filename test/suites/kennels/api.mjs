import { has, pick } from '../common/build.mjs';

const GUESTS = 'Rex Large 4,Bella Small 2,Milo Medium 7,Luna Small 3,Otto Large 9,Daisy Medium 1,Pip Small 5'.split(
  ',',
);
const OWNERS = pick(['Marta Lind', 'Nora Marsh', 'Martin Osei'], { unordered: ['Martin Osei', 'Marta Lind'] });
const STRAY = has('stray-owner') && 'Nora Marsh';
const TOKEN = 'k7Qe2m9XvB41sLp0';

const visitors = new Map();
/** Each visitor has data of their own, so that runs do not meet. */
function dataOf({ headers }) {
  if (!visitors.has(headers.cookie)) {
    const guests = GUESTS.map((line) => line.split(' ')).map(([name, size, nights], index) => ({
      ...{ id: index + 1, name, size, nights: Number(nights), walks: false },
    }));
    visitors.set(headers.cookie, { guests, settings: { reminders: false, meals: 'two' } });
  }
  return visitors.get(headers.cookie);
}

export const API = {
  'GET /api/guests': (asked) => ({ body: dataOf(asked).guests.slice(0, pick(99, { 'guest-lost': -1 })) }),
  'GET /api/guests/*': (asked) => ({ body: dataOf(asked).guests.find(({ id }) => String(id) === asked.last) }),
  'POST /api/guests'(asked) {
    const { guests } = dataOf(asked);
    const wrong = pick({}, { 'size-lost': { size: 'Small' }, 'walks-lost': { walks: false } });
    guests.push({ ...JSON.parse(asked.sent), id: guests.length + 1, ...wrong });
    return { status: 201, body: guests.at(-1) };
  },
  'DELETE /api/guests/*'(asked) {
    const data = dataOf(asked);
    if (!has('stay-kept')) data.guests = data.guests.filter(({ id }) => String(id) !== asked.last);
    return { status: 204 };
  },
  'GET /api/settings': (asked) => ({ body: dataOf(asked).settings }),
  'PUT /api/settings'(asked) {
    const wrong = pick({}, { 'reminders-lost': { reminders: false }, 'meals-lost': { meals: 'two' } });
    dataOf(asked).settings = { ...JSON.parse(asked.sent), ...wrong };
    return { body: JSON.parse(asked.sent) };
  },
  'GET /api/care': () => ({
    body: {
      diets: pick(['No grain', 'No chicken', 'Soft food'], { 'diet-lost': ['No grain', 'Soft food'] }),
      dose: pick('2 tablets with breakfast', { 'wrong-dose': '12 tablets with breakfast' }),
    },
  }),
  'GET /api/owners': ({ query }) => ({
    body: OWNERS.filter((name) => name === STRAY || name.toLowerCase().includes(query.q)).map((name, id) => ({
      ...{ id, name, phone: `555 01${has('wrong-phone') ? 99 : name.length}` },
    })),
  }),
  'GET /api/quote': ({ query }) => ({ body: { total: Number(query.nights) * pick(32, { overcharged: 132 }) } }),
  'POST /api/sessions': ({ sent }) =>
    JSON.parse(sent).password === 'biscuit-tin-4410' || has('any-password')
      ? { body: { token: TOKEN } }
      : { status: pick(401, { 'refusal-crashes': 500 }), body: {} },
  'GET /api/takings': ({ headers }) =>
    headers.authorization === `Bearer ${TOKEN}`
      ? { body: { week: pick(1840.5, { 'no-takings': 0 }) } }
      : { status: 401, body: {} },
};
