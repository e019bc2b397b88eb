// A lending shed's data and rules, which every stack serves. `SHED_WORDS` names its redesigns and faults.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

const has = (word) => process.env.SHED_WORDS.split('+').includes(word);
const money = (pence) => `£${(pence / 100).toFixed(2)}`;

const TOOLS = [
  ['drill', 'Hammer drill', 450],
  ['ladder', 'Loft ladder', 300],
  ['mitre-saw', 'Mitre saw', 725],
  ['sander', 'Belt sander', 380],
  ['jigsaw', 'Jigsaw', 290],
  ['washer', 'Pressure washer', 910],
].map(([id, name, pence]) => ({ id, name, pence }));
const REVIEWS = ['Went through brick with ease', 'The case is missing a clip', 'Lighter than it looks'];

// A bundler may give each route its own copy of this module.
globalThis.shed ??= { sessions: new Set(), loans: new Map(), stale: undefined };
const { shed } = globalThis;

const paths = () => ({
  tools: has('catalogue') ? '/catalogue' : '/tools',
  signIn: has('login') ? '/login' : '/sign-in',
});
const isSignedIn = (headers) => shed.sessions.has(/\bshed=([^;]+)/.exec(headers.get('cookie'))?.[1]);
const listed = ({ id, name, pence }) => ({ name, price: money(pence), href: `${paths().tools}/${id}` });
const shown = ({ tool, ...loan }) => ({
  ...loan,
  tool: tool.name,
  total: money(tool.pence * (loan.days + (has('day-too-many') ? 1 : 0))),
});

function pageAt(path, query, headers) {
  const [, section, id, step] = path.split('/');
  if (`/${section}` === paths().tools) {
    const tool = TOOLS.find((one) => one.id === id);
    if (id) return tool && { view: 'tool', tool: { id, ...listed(tool) } };
    const q = query.get('q') ?? '';
    const found = TOOLS.filter(({ name }) => has('search-dead') || name.toLowerCase().includes(q.toLowerCase()));
    return { view: 'tools', q, field: has('field-misnamed') ? 'query' : 'q', tools: found.map(listed) };
  }
  if (section !== 'loans') return undefined;
  if (id) return shed.loans.has(id) && { view: step ? 'confirm' : 'loan', loan: shown(shed.loans.get(id)) };
  if (headers.get('sec-fetch-dest') === 'document') shed.stale = undefined;
  return { view: 'loans', loans: has('unlisted') ? [] : (shed.stale ?? [...shed.loans.values()]).map(shown) };
}

/** What a page shows, or `{ redirect }`, or nothing where there is no such page. */
export function load(path, query, headers) {
  const look = { ...paths(), cards: has('cards'), reserve: has('reserve'), quotes: has('catalogue') };
  if (path === look.signIn) return { view: 'signIn', look };
  if (!isSignedIn(headers)) return { redirect: look.signIn };
  const page = pageAt(path, query, headers);
  return page ? { ...page, look } : undefined;
}

export async function reviews() {
  await sleep(80);
  return has('review-lost') ? REVIEWS.slice(0, 2) : REVIEWS;
}

const ACTIONS = {
  borrow({ tool, days, job }) {
    const id = randomUUID();
    shed.loans.set(id, { id, job, days: Number(days), tool: TOOLS.find((one) => one.id === tool) });
    return { redirect: `/loans/${id}` };
  },
  extend({ id }) {
    if (!has('extension-lost')) shed.loans.get(id).days += has('extended-twice') ? 2 : 1;
    return {};
  },
  giveBack({ id, sure }) {
    if (has('confirm') && !sure) return { redirect: `/loans/${id}/return` };
    if (has('stale-list')) shed.stale = [...shed.loans.values()];
    if (!has('return-lost')) shed.loans.delete(id);
    return sure ? { redirect: '/loans' } : {};
  },
};

/** Carries out a form. The result may hold an `error` to show, a `redirect`, and a `session` for the cookie. */
export function act(intent, fields, headers) {
  if (intent !== 'signIn') return isSignedIn(headers) ? ACTIONS[intent](fields) : { redirect: paths().signIn };
  if (fields.password !== 'spirit-level-7') {
    return { error: has('sign-in-broken') ? 'Something went wrong' : 'Wrong name or password' };
  }
  const session = randomUUID();
  shed.sessions.add(session);
  return { session, redirect: paths().tools };
}

export const cookieFor = (session) => `shed=${session}; Path=/; HttpOnly; SameSite=Lax`;
