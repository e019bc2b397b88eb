import { randomUUID } from 'node:crypto';
import { has, pick } from '../common/build.mjs';

const v2 = has('v2');
const NAME = pick('name', { v2: 'title' });

function members({ query: { q } }) {
  const names = [...(v2 ? ['Abe', 'Bo', 'Cy'] : []), 'Ada', 'Zoe'].sort();
  const all = names.map((name) => ({
    name,
    plan: name === 'Zoe' ? pick('Yearly', { 'wrong-plan': 'Trial' }) : 'Monthly',
  }));
  return { body: all.filter(({ name }) => name.startsWith(q)).slice(0, 3) };
}

function coach() {
  const years = pick(7, { 'wrong-years': 0 });
  return { body: v2 ? { firstName: 'Mara', yearsActive: years } : { first_name: 'Mara', years_active: years } };
}

const goals = new Map();
function addGoal({ sent }) {
  const id = randomUUID();
  const goal = { text: has('not-stored') ? '' : JSON.parse(sent).text };
  setTimeout(() => goals.set(id, goal), v2 ? 300 : 0);
  if (!v2) goals.set(id, goal);
  return { status: 201, body: { id } };
}

function classes() {
  const total = pick(57, { 'wrong-total': 0 });
  const items = [{ name: 'Yoga' }];
  return v2 ? { headers: { 'x-total-count': String(total) }, body: items } : { body: { total, items } };
}

function graph() {
  const names = ['Yoga', pick('Spin', { 'wrong-class': 'Null' })].map((name) => ({ name }));
  return { body: { data: { classes: v2 ? { edges: names.map((node) => ({ node })) } : names } } };
}

const TOKEN = randomUUID();
function checkIn({ headers }) {
  if (v2 && headers['x-csrf-token'] !== TOKEN) return { status: 403, body: { error: 'The CSRF token is missing' } };
  return { body: { state: pick('in', { 'not-checked-in': 'out' }) } };
}

const mats = new Map();
function takeMat({ query }) {
  const since = mats.get(query.mat);
  mats.set(query.mat, since ?? Date.now());
  const isFree = since === undefined || (has('no-lock') && Date.now() - since < 60);
  return { status: isFree ? 201 : 409, body: { [NAME]: 'Mat' } };
}

const tallies = new Map();
function tally({ query }) {
  const count = (tallies.get(query.card) ?? 0) + 1;
  tallies.set(query.card, count);
  return { status: has('tenth-fails') && count === 10 ? 500 : 200, body: { [NAME]: 'Stamp' } };
}

const secure = () => ({
  headers: {
    'x-content-type-options': 'nosniff',
    ...pick({ 'x-frame-options': 'DENY' }, { framed: {} }),
    'strict-transport-security': `max-age=${pick(31536000, { 'hsts-short': 600 })}`,
  },
  body: {
    [NAME]: 'Gym',
    balance: pick(-1250, { 'sign-flipped': 1250 }),
    tags: ['sauna', 'pool', ...pick([], { 'tag-twice': ['pool'] })],
  },
});

export const ROUTES = {
  // The check that reads this request ends before it is answered.
  'POST /api/leave': () => ({ delay: 200, body: { state: pick('Left', { 'not-left': 'Still in' }) } }),
  'POST /api/entries': ({ sent }) => ({
    body: { state: `Locker ${pick(JSON.parse(sent).locker, { 'wrong-locker': 'none' })}` },
  }),
  'GET /api/members': members,
  'GET /sign-in': () => ({ status: 302, headers: { location: '/private', 'set-cookie': 'visit=on; Path=/' } }),
  'POST /api/sign-out': () => ({ headers: pick({ 'set-cookie': 'visit=off; Path=/' }, { 'still-in': {} }), body: {} }),
  'GET /api/visits': () => ({ body: {} }),
  'GET /api/coach': coach,
  'GET /api/room': () => ({
    body: {
      name: 'Studio',
      mats: pick(20, { 'wrong-mats': 2 }),
      ...pick({}, { v2: { floor: 1 } }),
      ...pick({}, { 'code-leaks': { code: 1 } }),
    },
  }),
  'POST /api/goals': addGoal,
  'GET /api/goals': ({ query }) => (goals.has(query.id) ? { body: goals.get(query.id) } : { status: 404, body: {} }),
  'GET /api/classes': classes,
  'POST /graphql': ({ sent }) =>
    v2 === sent.includes('edges')
      ? graph()
      : { body: { errors: [{ message: 'Cannot query field "name" on type "ClassConnection".' }] } },
  'GET /api/csrf': () => ({ body: { token: TOKEN } }),
  'POST /api/check-in': checkIn,
  'POST /api/mats': takeMat,
  'POST /api/stamps': tally,
  'GET /api/club': secure,
};
