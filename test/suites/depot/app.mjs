// One parcel's page and its API. The release `v2` renames a test id and a field. Every other word is a fault.
import http from 'node:http';

const build = new Set((process.argv[2] ?? 'v1').split('+'));
const pick = (healthy, faults = {}) => Object.entries(faults).find(([name]) => build.has(name))?.[1] ?? healthy;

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

const server = http.createServer(({ url }, response) => {
  const isApi = url.startsWith('/api/');
  response.setHeader('content-type', isApi ? 'application/json' : 'text/html');
  response.setHeader('cache-control', pick('private, no-store', { public: 'public, no-store' }));
  response.end(isApi ? JSON.stringify(parcel()) : page());
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
