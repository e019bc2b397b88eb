// One parcel's page and its API. The release `v2` renames a test id and a field, and wraps the profile. Every other word is a fault.
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { has, pick } from '../common/build.mjs';

const page = () => `<!doctype html><html lang="en"><link rel="icon" href="data:,">
<title>Parcel ${pick('delivered', { 'title-lost': 'lost' })} | Depot</title>
<h1 data-testid="${pick('head', { v2: 'headline' })}">Parcel tracking</h1>
<h2>${pick('Welcome back', { stranger: 'Please sign in' })}, Ada</h2>
<p>${pick('Payment confirmed', { refund: 'Refund confirmed', unconfirmed: 'Payment not confirmed', pending: 'Payment pending' })}</p>
<span>${pick('Insured', { uninsured: 'Uninsured' })}</span>
<a href="${pick('/labels/4711.pdf', { 'label-draft': '/labels/4711.pdf.draft', 'label-other': '/returns/4711.pdf' })}">Print label</a>
<div data-testid="stage" class="stage ${pick('done', { undone: 'undone' })}">Stage 4</div>
<table>
  <tr><td>${pick('Lisbon', { 'wrong-city': 'Madrid' })}</td><td>Arrived</td></tr>
  <tr><td>Porto</td><td>On the road</td></tr>
</table>
<ul>${'<li>Scanned</li>'.repeat(pick(8, { 'few-scans': 2 }))}</ul>
<button>${pick('Log out', { 'signed-out': 'Log in' })}</button>
<section data-testid="customs"><h3>Customs</h3><em>${pick('Cleared', { held: 'Held' })}</em></section>
<footer>${pick('Tracking is live', { paused: 'Tracking is paused' })}</footer>
<script>history.replaceState(null, '', '${pick('/parcels', { bounced: '/login' })}')</script>
<div data-testid="log">${pick('All is well', { 'log-failed': 'A scan failed' })}</div>
${pick('', { warning: '<div class="warning">Address unclear</div>', 'sold-out': '<div>Boxes are sold out</div>' })}`;

const receipt = () => `<!doctype html><html lang="en"><link rel="icon" href="data:,"><title>Receipt</title>
<h1 data-testid="${pick('head', { v2: 'headline' })}">Receipt</h1>
${pick('<div class="barcode">||| || |</div>', { 'no-barcode': '<div class="placeholder">…</div>' })}
${pick('<div class="stamp">Stamped</div>', { 'no-stamp': '<div class="problem">No stamp</div>' })}
<div class="toast ${pick('success', { 'toast-danger': 'danger' })}">Done</div>
<div role="tab" aria-selected="${pick('true', { unselected: 'false' })}">Summary</div>
<b id="postage">${pick('4.20', { 'postage-off': '9.20' })}</b>
<main>Thank you. ${pick('', { 'shows-undefined': 'undefined' })}</main>
<input aria-label="Note" ${pick('', { 'read-only': 'readonly' })}>
<img src="/logo.svg" alt="">
<script>history.replaceState(null, '', '${pick('/receipt/done', { bounced: '/login' })}')</script>`;

const account = () => ({
  [pick('ref', { v2: 'reference' })]: 'AC-12',
  balance: pick(1250, { 'balance-as-text': '1250' }),
  limit: pick(5000, { 'limit-as-text': '5000' }),
  owner: { name: 'Ada' },
  audit: pick('none', { leak: 'passwordHash=1f' }),
  parcels: [{ state: 'sent' }, { state: pick('queued', { 'parcel-lost': 'lost' }) }, { state: 'sent' }],
  invoices: [{ cents: 10 }, { cents: pick(20, { 'invoice-free': 0 }) }, { cents: 30 }],
});

const parcel = () => ({
  [pick('ref', { v2: 'reference' })]: 'PX-4711',
  note: pick('All is well', { 'log-failed': 'A scan failed' }),
  due: pick('2031-05-04', { 'due-garbled': '2031-undefined-04' }),
  updatedAt: new Date(Date.now() - pick(5_000, { stale: 3_600_000 })).toISOString(),
  scans: Array.from({ length: pick(8, { 'few-scans': 2 }) }, (_each, i) => ({ hub: `Hub ${i}`, ok: true })),
  boxes: [{ grams: pick(400, { heavy: 4000 }) }, { grams: 350 }],
  tags: [pick('fragile', { 'not-fragile': 'not-fragile' }), 'dry'],
  kilos: pick(2.54, { rounded: 2.5 }),
  errors: pick(0, { 'many-errors': 9 }),
  requests: 500,
});

const notes = [];
const notebook = () => `<!doctype html><html lang="en"><link rel="icon" href="data:,"><title>Notes</title>
<h1 data-testid="${pick('head', { v2: 'headline' })}">Notes</h1>
<main><p data-testid="courier">Courier: ${pick('Ines', { 'names-swapped': 'Tomas' })}</p>
<p>Stand-in: ${pick('Tomas', { 'names-swapped': 'Ines' })}</p></main>
<img src="/logo.svg" alt="Depot"><input aria-label="Note"><button>Add</button><ul></ul>
<script>
  const show = (text) => document.querySelector('ul').append(Object.assign(document.createElement('li'), { textContent: text }));
  fetch('/api/notes').then((answer) => answer.json()).then((all) => all.forEach(({ text }) => show(text)));
  document.querySelector('button').onclick = async () => {
    const { value } = document.querySelector('input');
    if ((await fetch('/api/notes', { method: 'POST', body: JSON.stringify({ text: value }) })).ok) show(value);
  };
</script>`;

function profile() {
  const user = {
    name: 'Ada',
    role: 'clerk',
    ...pick({}, { 'pin-leaks': { pin: '1' }, 'salary-leaks': { salary: 1 } }),
  };
  return has('v2') ? { data: user } : user;
}

const json = (value) => [200, 'application/json', JSON.stringify(value)];
const ROUTES = {
  '/': () => [200, 'text/html', page()],
  '/receipt': () => [200, 'text/html', receipt()],
  '/logo.svg': () => [
    pick(200, { 'logo-gone': 404 }),
    pick('image/svg+xml', { 'logo-broken': 'text/plain' }),
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
  ],
  '/api/parcel': () => json(parcel()),
  '/api/account': () => json(account()),
  '/notes': () => [200, 'text/html', notebook()],
  '/api/profile': () => json(profile()),
  '/api/notes': (sent) => {
    if (sent && !has('not-stored')) notes.push(JSON.parse(sent));
    return json(sent ? {} : notes);
  },
  '/api/admin': () => [pick(401, { 'admin-gone': 404, 'admin-down': 503 }), 'application/json', '{}'],
  '/robots.txt': () => [200, 'text/plain', `User-agent: *\n${pick('Allow: /', { 'no-robots': 'Disallow: /' })}\n`],
};

const server = http.createServer(async (request, response) => {
  const [status, type, body] = ROUTES[request.url]?.(await text(request)) ?? [404, 'text/plain', 'Not found'];
  const cache = pick('private, no-store', { public: 'public, no-store' });
  response.writeHead(status, { 'content-type': type, 'cache-control': cache }).end(body);
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
