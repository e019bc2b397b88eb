// A vehicle-fleet API. `node app.mjs BUILD` serves one build: `v1`, then releases and faults joined by `+`.
import { randomUUID } from 'node:crypto';
import http from 'node:http';

const words = new Set((process.argv[2] ?? 'v1').split('+'));
const has = (word) => words.has(word);
const pick = (word, changed, usual) => (has(word) ? changed : usual);
const problem = (status, title) => [status, { title }];

const tokens = new Set();
const orders = new Map();
const jobs = new Map();
const DEPOTS = { rotterdam: ['NL', 42], lyon: ['FR', 28], gdansk: ['PL', 35] };
const LIMITS = { van: pick('van-limit-off', 130, 120), truck: pick('truck-80', 80, 90), coach: 100 };

function vehicle(version) {
  const km = has('no-odometer') ? undefined : pick('odometer-off', 48211, 48210);
  const state = pick('inactive', 'inactive', 'active');
  const common = {
    recall: pick('recalled', 'R-2291', null),
    tyres: ['FL', 'FR', 'RL', 'RR'].map((position) => ({ position, kpa: position === 'RR' && has('flat') ? 90 : 410 })),
    insurance: { status: 'active' },
    lastInspection: { odometerKm: 48210, result: 'passed' },
  };
  if (version === 'v1') return { id: 'VH-204', plate: 'VX-812-K', status: state, odometerKm: km, ...common };
  const data = { id: 'VH-204', registration: 'VX-812-K', state, telemetry: { odometerKm: km }, ...common };
  return { data, meta: { apiVersion: 2 } };
}

function trips({ query, headers }) {
  if (has('tenant-required') && headers['x-fleet-tenant'] !== 'northwind') {
    return problem(400, 'The X-Fleet-Tenant header is required');
  }
  const items = [
    { id: 'TR-71', state: 'completed', distanceKm: pick('distance-off', 183, 182) },
    { id: 'TR-72', state: pick('filter-leaks', 'cancelled', 'completed'), distanceKm: 64 },
    { id: 'TR-73', state: 'completed', distanceKm: 305 },
  ].slice(0, Number(query.get('limit') ?? 3));
  return [200, { depot: query.get('depot'), items }, { 'x-total-count': pick('count-off', '170', '17') }];
}

function graphql({ body }) {
  const query = String(body.query ?? '');
  const [field, gone] = pick(
    'licence-renamed',
    ['licenceCategory', 'licenceClass'],
    ['licenceClass', 'licenceCategory'],
  );
  if (new RegExp(`\\b${gone}\\b(?!\\s*:)`).test(query)) {
    return [400, { errors: [{ message: `Cannot query field "${gone}" on type "Driver".` }] }];
  }
  if (!/\bdriver\s*\(/.test(query)) return [400, { errors: [{ message: 'Unknown query.' }] }];
  if ((body.variables?.id ?? query.match(/id:\s*"(.+?)"/)?.[1]) !== 'DR-9') return [200, { data: { driver: null } }];
  const record = {
    name: 'Ines Moreau',
    [field]: pick('licence-off', 'C1E', 'CE'),
    trainedFor: 'CE',
    hoursLeft: pick('no-hours', 0, 6),
    suspendedAt: pick('suspended', '2026-03-02', null),
  };
  const selection = query.match(/driver\s*\([^)]*\)\s*\{([^}]*)\}/)?.[1] ?? '';
  const driver = {};
  for (const [, alias, name] of selection.matchAll(/(?:(\w+)\s*:\s*)?(\w+)/g)) driver[alias ?? name] = record[name];
  return [200, { data: { driver } }];
}

function fuel({ query, headers }) {
  const cached = query.get('source') === 'snapshot' || /max-stale/.test(headers['cache-control'] ?? '');
  if (has('fuel-500') && !cached) return problem(500, 'Aggregation failed');
  const cards = [
    { card: 'FC-1', litres: pick('lines-off', 701, 700) },
    { card: 'FC-2', litres: 540 },
  ];
  const totalLitres = pick('total-off', 1241, 1240);
  return [200, { month: '2026-02', currency: pick('currency-off', 'USD', 'EUR'), totalLitres, cards }];
}

function createOrder({ body }) {
  const id = `WO-${randomUUID().slice(0, 8)}`;
  const order = {
    id,
    vehicleId: body.vehicleId,
    task: body.task,
    status: pick('born-draft', 'draft', 'open'),
    mechanic: null,
  };
  if (!has('async-orders')) {
    orders.set(id, order);
    return [201, order];
  }
  const jobId = `JOB-${randomUUID().slice(0, 8)}`;
  jobs.set(jobId, { order, polls: 0 });
  return [202, { jobId, state: 'queued' }, { location: `/v1/jobs/${jobId}` }];
}

// A job ends on its second poll, so that runs are alike whatever the machine's speed.
function job(_request, jobId) {
  const entry = jobs.get(jobId);
  if (!entry) return problem(404, 'No such job');
  entry.polls += 1;
  if (entry.polls < 2) return [200, { jobId, state: 'running' }];
  if (has('job-fails')) return [200, { jobId, state: 'failed' }];
  if (entry.polls === 2) orders.set(entry.order.id, entry.order);
  return [200, { jobId, state: 'succeeded', workOrderId: entry.order.id }];
}

function workOrder({ method, body }, id) {
  const order = orders.get(id);
  if (!order) return problem(404, 'No such work order');
  if (method === 'GET') return [200, order];
  if (method === 'DELETE') {
    if (!has('delete-lost')) orders.delete(id);
    return [204];
  }
  const updated = { ...order, mechanic: body.mechanic, status: 'assigned' };
  if (!has('update-lost')) orders.set(id, has('mechanic-lost') ? { ...updated, mechanic: null } : updated);
  return [200, updated];
}

function depot(_request, slug) {
  if (!DEPOTS[slug]) return problem(404, 'No such depot');
  const [country, bays] = DEPOTS[slug];
  const chargers = slug === 'lyon' && has('lyon-bare') ? undefined : 4;
  return [
    200,
    { slug, country, bays: slug === 'lyon' && has('lyon-bays') ? 27 : bays, facilities: { wash: true, chargers } },
  ];
}

function policy(_request, kind) {
  if (!LIMITS[kind]) return problem(404, 'No such class');
  const limitKph = kind === 'truck' && has('truck-limit-off') ? 85 : LIMITS[kind];
  return [200, { class: kind, limitKph, towingLimitKph: 80, enforced: !has('unenforced') }];
}

const MILEAGE = `vehicle,km\nVH-204,${pick('export-off', 0, 48210)}\nVH-311,9120\n`;
const ROUTES = [
  [
    /^GET \/v1\/vehicles\/VH-204$/,
    () => (has('vehicles-v2') ? problem(410, 'Use /v2/vehicles') : [200, vehicle('v1')]),
  ],
  [/^GET \/v2\/vehicles\/VH-204$/, () => (has('vehicles-v2') ? [200, vehicle('v2')] : problem(404, 'Not found'))],
  [/^GET \/v1\/depots\/(\w+)$/, depot],
  [/^GET \/v1\/trips$/, trips],
  [/^POST \/graphql$/, graphql],
  [/^GET \/v1\/fuel\/summary$/, fuel],
  [/^GET \/v1\/policies\/speed\/(\w+)$/, policy],
  [/^GET \/v1\/exports\/mileage$/, () => [200, MILEAGE, { 'content-type': 'text/csv' }]],
  [/^POST \/v1\/work-orders$/, createOrder],
  [/^(?:GET|PATCH|DELETE) \/v1\/work-orders\/([\w-]+)$/, workOrder],
  [/^GET \/v1\/jobs\/([\w-]+)$/, job],
];
const BOARD = `<!doctype html><html lang="en"><title>Dispatch</title><h1>Dispatch board</h1>
<p role="status">${pick('board-off', 0, 12)} vehicles on the road</p></html>`;

function answer(request, text) {
  const { method, headers } = request;
  const { pathname, searchParams: query } = new URL(request.url, 'http://localhost');
  if (pathname === '/dispatch') return [200, BOARD, { 'content-type': 'text/html' }];
  if (method === 'POST' && pathname === '/oauth/token') {
    const form = new URLSearchParams(text);
    if (form.get('client_id') !== 'synthetics' || form.get('client_secret') !== 'fleet-test-secret-5521') {
      return [401, { error: 'invalid_client' }];
    }
    const token = randomUUID();
    tokens.add(token);
    return [200, { access_token: token, token_type: 'Bearer', expires_in: 600 }];
  }
  if (!tokens.has(headers.authorization?.replace('Bearer ', ''))) return problem(401, 'Sign in first');
  let body;
  try {
    body = JSON.parse(text || '{}') ?? {};
  } catch {
    return problem(400, 'The body is not JSON');
  }
  for (const [pattern, handle] of ROUTES) {
    const match = pattern.exec(`${method} ${pathname}`);
    if (match) return handle({ method, headers, query, body }, match[1]);
  }
  return problem(404, 'Not found');
}

const server = http.createServer(async (request, response) => {
  let text = '';
  for await (const chunk of request) text += chunk;
  const [status, body, headers] = answer(request, text);
  const type = has('wrong-type') && request.url !== '/oauth/token' ? 'text/plain' : 'application/json; charset=utf-8';
  const send = () => {
    response.writeHead(status, { 'content-type': type, ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  };
  if (has('slow') && request.url !== '/oauth/token') setTimeout(send, 3300);
  else send();
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
