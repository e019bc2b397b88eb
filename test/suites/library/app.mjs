// A public library's site, rendered on the server. `node app.mjs BUILD` listens on a free loopback port.
// A build is `v1` plus releases and faults, such as `v1+redesign+price-off`.
// Releases: redesign, graph2, confirm, queued, new-fee. Every other word is a fault.
import { randomBytes, randomUUID } from 'node:crypto';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { answerGraphql, BOOKS } from './server/catalogue.mjs';
import { createPages } from './server/pages.mjs';

const build = new Set((process.argv[2] ?? 'v1').split('+'));
const pages = createPages(build);
const sessions = new Set();
const holds = new Map();
const jobs = new Map();
const token = () => randomBytes(12).toString('hex');

const html = (body, headers, status = 200) => ({ status, type: 'text/html; charset=utf-8', body, headers });
const json = (value, status = 200, headers = {}) => ({
  status,
  type: 'application/json',
  body: JSON.stringify(value),
  headers,
});
const redirect = (location, headers) => html('', { location, ...headers }, 303);

function signIn({ form }) {
  if (form.card !== '20417733' || form.pin !== 'quiet-please-42') return html('Unknown card or PIN', {}, 401);
  const session = token();
  sessions.add(session);
  return redirect('/account', { 'set-cookie': [`session=${session}; Path=/; HttpOnly`, 'lang=en; Path=/'] });
}

function placeHold({ form, csrf }) {
  if (build.has('confirm') && !form.confirmed) return html(pages.confirmHold(form, csrf));
  const id = randomUUID();
  const fee = (build.has('new-fee') ? 120 : 80) + (build.has('fee-off') ? 5 : 0);
  holds.set(id, { id, fee, isbn: form.isbn, note: build.has('note-cut') ? form.note.slice(0, 12) : form.note });
  return redirect(`/holds/${id}`);
}

function holdEvents() {
  const states = ['Looking on the shelves', build.has('hold-lost') ? 'Not found' : 'Ready for pickup'];
  return { status: 200, type: 'text/event-stream', events: states.map((state) => JSON.stringify({ state })) };
}

function renew({ match }) {
  const renewal = build.has('refused')
    ? { loan: match[1], outcome: 'refused', days: 0 }
    : { loan: match[1], outcome: 'renewed', days: build.has('short-loan') ? 20 : 21 };
  if (!build.has('queued')) return json(renewal);
  const id = randomUUID();
  jobs.set(id, { renewal, polls: 0 });
  return json({ job: id, state: 'queued' }, 202, { location: `/api/jobs/${id}` });
}

function job({ match }) {
  const found = jobs.get(match[1]);
  if (!found) return json({ error: 'no such job' }, 404);
  found.polls += 1;
  return json(found.polls < 2 || build.has('stuck') ? { state: 'running' } : { state: 'done', result: found.renewal });
}

function account({ query }) {
  const cache = build.has('cached') ? 'public, max-age=600' : 'private, no-store';
  return html(pages.account(query.get('view') === 'print'), { 'cache-control': cache });
}

function graphql({ body }) {
  const cache = build.has('stale') ? 'public, max-age=3000' : 'public, max-age=30';
  return json(answerGraphql(JSON.parse(body), build), 200, { 'cache-control': cache });
}

const missing = () => html('Not found', {}, 404);
const bookPage = ({ match, csrf, cookies }) => {
  const book = BOOKS.find(({ isbn }) => isbn === match[1]);
  return book ? html(pages.book(book, csrf, cookies.consent)) : missing();
};
const holdPage = ({ match }) => (holds.has(match[1]) ? html(pages.hold(holds.get(match[1]))) : missing());

const OPEN = [
  [/^GET \/login$/, ({ csrf }) => html(pages.login(csrf))],
  [/^POST \/login$/, signIn],
  [/^GET \/catalogue$/, ({ query }) => html(pages.results(query.get('q') ?? ''))],
  [build.has('graph2') ? /^POST \/api\/v2\/graphql$/ : /^POST \/graphql$/, graphql],
];
const MEMBERS = [
  [/^GET \/account$/, account],
  [/^GET \/books\/(\d+)$/, bookPage],
  [/^POST \/holds$/, placeHold],
  [/^GET \/holds\/([\w-]+)$/, holdPage],
  [/^GET \/holds\/([\w-]+)\/events$/, holdEvents],
  [/^POST \/api\/loans\/([\w-]+)\/renew$/, renew],
  [/^GET \/api\/jobs\/([\w-]+)$/, job],
];

function answer(request, body, cookies, csrf) {
  const url = new URL(request.url, 'http://library.test');
  const line = `${request.method} ${url.pathname}`;
  const route = [...OPEN, ...MEMBERS].find(([pattern]) => pattern.test(line));
  if (!route) return missing();
  if (MEMBERS.includes(route) && !sessions.has(cookies.session)) return redirect('/login');
  const isForm = request.headers['content-type']?.includes('urlencoded');
  const form = isForm ? Object.fromEntries(new URLSearchParams(body)) : {};
  if (isForm && form._csrf !== csrf) return html('The form has expired', {}, 403);
  return route[1]({ match: route[0].exec(line), query: url.searchParams, body, form, cookies, csrf });
}

async function handle(request, response) {
  const cookies = Object.fromEntries((request.headers.cookie ?? '').split('; ').map((pair) => pair.split('=')));
  const csrf = cookies.csrf ?? token();
  if (!cookies.csrf) response.setHeader('set-cookie', `csrf=${csrf}; Path=/; SameSite=Lax`);
  const reply = answer(request, await text(request), cookies, csrf);
  response.writeHead(reply.status, { 'content-type': reply.type, ...reply.headers });
  if (!reply.events) return response.end(reply.body);
  // The stream stays open after its last event, as real ones do.
  for (const [index, data] of reply.events.entries()) setTimeout(() => response.write(`data: ${data}\n\n`), index * 40);
}

const server = http.createServer((request, response) =>
  handle(request, response).catch(() => response.writeHead(400).end('Bad request')),
);
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
