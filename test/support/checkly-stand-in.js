import { randomUUID } from 'node:crypto';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import zlib from 'node:zlib';
import { Aedes } from 'aedes';
import { createWebSocketStream, WebSocketServer } from 'ws';
import { replyProblems } from './checkly-openapi.js';

export const API_KEY = 'cu_standin4f9a27c1e8b35d60';
export const ACCOUNT_ID = '5d0c7a52-1b7e-4c55-9a3e-0f6f2f1d8c11';

const REGIONS = ['us-east-1', 'eu-west-1', 'eu-central-1'];
const RUNTIME = {
  name: '2025.04',
  multiStepSupport: true,
  nodeJsVersion: '22.11.0',
  dependencies: { '@playwright/test': '1.51.1', axios: '0.28.0' },
};

async function listen(server) {
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return `127.0.0.1:${server.address().port}`;
}

function page(items, query) {
  const limit = Number(query.get('limit') ?? 10);
  const from = (Number(query.get('page') ?? 1) - 1) * limit;
  return items.slice(from, from + limit);
}

function resultPage(results, checkId, query) {
  const seconds = (result) => Date.parse(result.startedAt) / 1000;
  const type = query.get('resultType') ?? 'FINAL';
  const matching = results
    .filter((result) => result.checkId === checkId && (type === 'ALL' || result.resultType === type))
    .filter((result) => !query.has('hasFailures') || String(result.hasFailures) === query.get('hasFailures'))
    .filter((result) => seconds(result) >= Number(query.get('from') ?? 0))
    .filter((result) => seconds(result) < Number(query.get('to') ?? Infinity))
    .sort((a, b) => seconds(b) - seconds(a));
  const from = Number(query.get('nextId') ?? 0);
  const to = from + Number(query.get('limit') ?? 10);
  const entries = matching.slice(from, to);
  return { length: entries.length, entries, nextId: to < matching.length ? String(to) : null };
}

/**
 * Checkly's REST API, asset storage and result stream, on loopback. A test fills the lists of the returned object.
 * `runJob(job, location)` gives the messages that end a run of a test session, as `[subtopic, body]` pairs.
 */
export async function startStandIn() {
  const service = {
    checks: [],
    groups: [],
    channels: [],
    windows: [],
    variables: [],
    snippets: [],
    results: [],
    errorGroups: [],
    privateLocations: [],
    /** Manifests by result ID. */
    assets: {},
    /** How many of the next calls are answered with 429. */
    limited: 0,
    runJob: () => [['error', { message: 'The test gave the stand-in no runner.' }]],
    calls: [],
    /** For each call, the version and source that it named. */
    callers: [],
    sessions: [],
    /** The headers of each request to the storage's origin. */
    downloads: [],
    /** Where replies differ from Checkly's OpenAPI document, and the routes that were compared with it. */
    problems: [],
    validated: new Set(),
  };
  const files = new Map();
  const byId = (list, id) => list.find((item) => String(item.id) === id);
  const routes = {
    '/next/accounts/{id}': ([id]) => ({ id, name: 'Stand-in', runtimeId: RUNTIME.name }),
    '/v1/runtimes': () => [RUNTIME],
    '/v1/locations': () => REGIONS.map((region) => ({ region, name: region })),
    '/v1/private-locations': () => service.privateLocations,
    '/v1/checks': (_, query) => page(service.checks, query),
    '/v1/checks/{id}': ([id]) => byId(service.checks, id),
    '/v1/check-groups/{id}': ([id]) => byId(service.groups, id),
    '/v1/alert-channels/{id}': ([id]) => byId(service.channels, id),
    '/v1/snippets/{id}': ([id]) => byId(service.snippets, id),
    '/v1/maintenance-windows': (_, query) => page(service.windows, query),
    '/v1/variables': (_, query) => page(service.variables, query),
    '/v1/error-groups/{id}': ([id]) => byId(service.errorGroups, id),
    '/v2/check-results/{checkId}': ([id], query) => resultPage(service.results, id, query),
    '/v1/check-results/{checkId}/{checkResultId}': ([, id]) => byId(service.results, id),
    '/v1/check-results/{checkId}/{checkResultId}/assets': ([, id]) => ({
      assets: (service.assets[id] ?? []).map((asset) => ({ source: { type: 'check-result' }, ...asset })),
    }),
  };

  const broker = await Aedes.createBroker({
    authenticate: (_, user, password, done) => done(null, user === ACCOUNT_ID && String(password) === API_KEY),
  });

  function startSession(session) {
    service.sessions.push(session);
    const started = session.checkRunJobs.map((job) => {
      const sequenceId = randomUUID();
      const topic = `account/${ACCOUNT_ID}/ad-hoc-check-results/${job.sourceInfo.checkRunSuiteId}/${sequenceId}/1`;
      Promise.resolve(service.runJob(job, session.runLocation)).then((messages) => {
        for (const [subtopic, body] of messages) {
          broker.publish({ topic: `${topic}/${subtopic}`, payload: JSON.stringify(body), qos: 0 }, () => {});
        }
      });
      return [job.logicalId, sequenceId];
    });
    return { sequenceIds: Object.fromEntries(started) };
  }

  function get({ pathname, searchParams }) {
    for (const [route, answer] of Object.entries(routes)) {
      const match = new RegExp(`^${route.replace(/\{\w+\}/g, '([^/]+)')}$`).exec(pathname);
      const body = match && answer(match.slice(1), searchParams);
      if (!body) continue;
      const problems = replyProblems(route, JSON.parse(JSON.stringify(body)));
      if (problems) service.validated.add(route);
      service.problems.push(...(problems ?? []));
      return body;
    }
  }

  async function post({ pathname }, request) {
    const raw = await buffer(request);
    if (pathname.startsWith('/next/checkly-storage/upload')) return { key: randomUUID() };
    if (!/^\/(v1|next)\/test-sessions\/run$/.test(pathname)) return undefined;
    return startSession(JSON.parse(request.headers['content-encoding'] === 'gzip' ? zlib.gunzipSync(raw) : raw));
  }

  const storage = http.createServer((request, response) => {
    service.downloads.push(request.headers);
    const content = files.get(request.url);
    response.writeHead(content ? 200 : 403).end(content ?? '<Error><Message>Request has expired</Message></Error>');
  });
  const storageHost = await listen(storage);

  const api = http.createServer(async (request, response) => {
    const url = new URL(request.url, 'http://stand-in');
    service.calls.push(`${request.method} ${url.pathname}`);
    service.callers.push(`${request.headers['x-checkly-source']} ${request.headers['x-checkly-cli-version']}`);
    const send = (status, body, headers) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
    const refuse = (status, headers) =>
      send(
        status,
        { statusCode: status, error: http.STATUS_CODES[status], message: http.STATUS_CODES[status] },
        headers,
      );
    const { authorization, 'x-checkly-account': account } = request.headers;
    if (authorization !== `Bearer ${API_KEY}` || account !== ACCOUNT_ID) return refuse(401);
    if (service.limited-- > 0) return refuse(429, { 'retry-after': '0' });
    if (url.pathname.startsWith('/files/')) return send(302, {}, { location: `http://${storageHost}${url.pathname}` });
    const body = request.method === 'GET' ? get(url) : await post(url, request);
    return body ? send(200, body) : refuse(404);
  });
  const events = new WebSocketServer({ server: api });
  events.on('connection', (socket, request) => broker.handle(createWebSocketStream(socket), request));
  const host = await listen(api);

  return Object.assign(service, {
    env: {
      CHECKLY_ENV: 'local',
      CHECKLY_API_URL: `http://${host}`,
      CHECKLY_MQTT_URL: `ws://${host}`,
      CHECKLY_API_KEY: API_KEY,
      CHECKLY_ACCOUNT_ID: ACCOUNT_ID,
    },
    /** The URL of an asset, which redirects to another origin. Without content, it has expired. */
    store(content) {
      const name = `/files/${randomUUID()}`;
      if (content !== undefined) files.set(name, content);
      return `http://${host}${name}`;
    },
    async stop() {
      for (const socket of events.clients) socket.terminate();
      for (const server of [api, storage]) server.close().closeAllConnections();
      await new Promise((resolve) => broker.close(resolve));
    },
  });
}

/** A check as the API returns it. */
export function storedCheck(logicalId, checkType, fields) {
  const project = { id: randomUUID(), logicalId: 'project', name: 'Project' };
  return {
    id: randomUUID(),
    name: logicalId,
    checkType,
    activated: true,
    muted: false,
    frequency: 10,
    doubleCheck: true,
    runParallel: false,
    useGlobalAlertSettings: true,
    locations: [],
    tags: [],
    projectBindings: { owner: { project, binding: { logicalId, pending: false } }, references: [] },
    ...fields,
  };
}

/** A result that starts `second` seconds into a fixed day and takes two seconds. */
export function storedResult(check, second, hasFailures, fields) {
  const at = (offset) => new Date(Date.UTC(2026, 0, 10, 0, 0, second + offset)).toISOString();
  return {
    id: randomUUID(),
    checkId: check.id,
    name: check.name,
    hasFailures,
    hasErrors: false,
    runLocation: 'eu-west-1',
    startedAt: at(0),
    stoppedAt: at(2),
    responseTime: 20,
    resultType: 'FINAL',
    traceId: null,
    ...fields,
  };
}

export const finalResult = (result) => [['result', { resultType: 'FINAL', result }]];
