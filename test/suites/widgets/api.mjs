// The club's data. A write is answered with what it would keep, so that runs do not meet each other's.
import { has, pick } from '../common/build.mjs';

const NAMES = 'Petrel Avocet Merlin Osprey Curlew Dunlin Gannet Heron Kestrel Lapwing Puffin Teal'.split(' ');
const boats = NAMES.map((name, i) => ({
  name,
  kind: i % 4 === 1 ? 'Dinghy' : 'Yacht',
  fee: 90 + ((i * 5) % 12) * 35,
  berth: `B${i + 11}`,
}));

const members = Array.from({ length: pick(23, { 'member-lost': 22 }) }, (_, i) => ({
  name: `Member ${String.fromCharCode(65 + i)}`,
  boat: NAMES[i % 12],
  joined: 1990 + i,
}));

const races = [
  { title: 'Frostbite', start: '2030-03-09', entries: 8 },
  { title: 'Spring series', start: pick('2030-04-13', { 'race-moved': '2030-04-14' }), entries: 14 },
  { title: pick('Pursuit', { 'race-misnamed': 'Pursuit (cancelled)' }), start: '2030-04-27', entries: 21 },
];

const HARBOURS = ['Falmouth', 'Fowey', 'Plymouth', 'Portsmouth', 'Weymouth', 'Poole'];
const buoys = [
  { name: 'North mark', at: [50.16, -5.04], depth: pick(12, { shallow: 1 }) },
  { name: 'East mark', at: [50.15, -5.02], depth: 18 },
  { name: 'Black rock', at: [50.14, -5.04], depth: 4 },
].slice(0, pick(3, { 'buoy-lost': 2 }));

const json = (body) => ({ body });
const echo = (sent, change = () => {}) => json({ ...JSON.parse(sent), ...change(JSON.parse(sent)) });

export const API = {
  'GET /api/boats': () => json(boats),
  'PUT /api/boats/*': ({ sent }) => echo(sent, ({ fee }) => has('fee-tenfold') && { fee: fee * 10 }),
  'GET /api/members': () => json(members),
  'GET /api/races': () => json(races),
  'POST /api/notices': ({ sent }) =>
    echo(sent, ({ html }) => has('bold-lost') && { html: html.replace(/<\/?strong>/g, '') }),
  'DELETE /api/bookings/*': ({ last }) => json({ id: last, refund: pick(40, { 'no-refund': 0 }) }),
  'POST /api/crew': ({ sent }) => echo(sent, () => has('role-lost') && { role: 'Crew' }),
  'GET /api/harbours': ({ query }) =>
    json(
      HARBOURS.map((text, i) => ({ id: i + 1, text })).filter(
        ({ text }) => has('search-ignored') || text.toLowerCase().includes(query.q),
      ),
    ),
  'GET /api/passages/*': ({ last }) => json({ miles: (Number(last) + pick(0, { 'other-harbour': 1 })) * 13 }),
  'POST /api/contacts': ({ sent }) =>
    echo(sent, ({ phone }) => has('code-lost') && { phone: phone.replace('+353', '0') }),
  'POST /api/visits': () => json({}),
  'GET /api/buoys': () => json(buoys),
  'GET /api/wind': () =>
    json({ days: ['Fri', 'Sat', 'Sun'], knots: pick([12, 18, 7], { 'calm-sunday': [12, 18, 0] }) }),
  'POST /api/skills': ({ sent }) => echo(sent, ({ skills }) => has('skill-lost') && { skills: skills.slice(0, 1) }),
  'POST /api/releases': ({ sent }) => echo(sent, ({ names }) => has('one-released') && { names: names.slice(0, 1) }),
  'POST /api/guests': ({ sent }) => echo(sent, () => has('guest-stale') && { name: 'Guest of the day' }),
  'POST /api/letters': ({ sent }) =>
    echo(sent, ({ html }) => has('link-lost') && { html: html.replace(/href="[^"]*"/, 'href="#"') }),
  'PUT /api/duties': ({ sent }) => echo(sent, ({ order }) => has('order-lost') && { order: order.toSorted() }),
  'POST /api/entries': ({ sent }) => echo(sent, () => has('other-fleet') && { fleet: 'Slow' }),
};
