import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import tls from 'node:tls';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterEach, describe, expect, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { borrower } from '../../dist/experiments/runs/borrowed.js';
import { Injector } from '../../dist/faults/inject.js';
import { ABANDONED } from '../../dist/model/recording.js';
import { sceneAuthority } from '../../dist/proxy/certificate.js';
import { lockstep } from '../../dist/proxy/lockstep.js';
import { parseMode } from '../../dist/proxy/mode.js';
import { Replay } from '../../dist/proxy/replay.js';
import { Scene } from '../../dist/proxy/scene.js';

const closers = [];
afterEach(() => {
  for (const close of closers.splice(0)) close();
});

async function listen(server, scheme = 'http') {
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  closers.push(() => server.close().closeAllConnections());
  return `${scheme}://localhost:${server.address().port}`;
}

async function open(home, options = {}, network = {}) {
  const scene = new Scene({ network: { home, aliases: [], allowed: [], headers: {}, ...network }, ...options });
  const port = await scene.listen(0);
  closers.push(() => scene.close());
  const ask = (url, { method = 'GET', body, headers } = {}) =>
    new Promise((resolve, reject) => {
      const request = http.request(
        { port, host: '127.0.0.1', path: url, method, headers, agent: false },
        async (response) => {
          const raw = Buffer.concat(await response.toArray());
          const text = String(response.headers['content-encoding'] === 'gzip' ? gunzipSync(raw) : raw);
          resolve({ status: response.statusCode, headers: response.headers, text });
        },
      );
      request.on('error', reject).end(body);
    });
  return { scene, port, ask };
}

const exchange = (method, path, response, body = '') => ({
  ...{ method, url: `http://app.test${path}`, requestHeaders: [], requestBody: Buffer.from(body) },
  ...{ status: 200, responseHeaders: [['content-type', 'text/plain']], responseBody: Buffer.from(response) },
  ...{ startMs: 0, durationMs: 0 },
});

describe('the proxy', () => {
  const cart = (_request, response) => {
    response.writeHead(200, {
      'content-type': 'application/json',
      'content-encoding': 'gzip',
      'set-cookie': ['a=1', 'b=2'],
    });
    response.end(gzipSync('{"total":4200,"items":[1,2]}'));
  };

  test('records a compressed answer, and replays it with each of its cookies', async () => {
    const home = await listen(http.createServer(cart));
    const live = await open(home);
    await live.ask(`${home}/cart`);
    expect(live.scene.targetRequests).toBe(1);
    const replayed = await open(home, { replay: live.scene.recording });
    const answer = await replayed.ask(`${home}/cart`);
    expect(answer).toMatchObject({ text: '{"total":4200,"items":[1,2]}', headers: { 'set-cookie': ['a=1', 'b=2'] } });
    expect(replayed.scene.targetRequests).toBe(0);
    expect((await replayed.ask(`${home}/cart/items`)).text).toContain('the nearest entry is GET /cart');
    expect(replayed.scene.misses).toHaveLength(1);
  });

  test.each([
    [
      { kind: 'value', field: { in: 'json', path: ['total'] }, nudge: 'next', value: 4200 },
      '{"total":4201,"items":[1,2]}',
      true,
    ],
    [{ kind: 'value', field: { in: 'json', path: ['total'] }, nudge: 'absent', value: 4200 }, '{"items":[1,2]}', true],
    [
      { kind: 'value', field: { in: 'json', path: ['total'] }, nudge: 'next', value: 7 },
      '{"total":4200,"items":[1,2]}',
      false,
    ],
    [{ kind: 'collection', path: ['items'], change: 'double' }, '{"total":4200,"items":[1,2,2]}', true],
  ])('injects %j, and knows whether it did', async (fault, text, delivered) => {
    const home = await listen(http.createServer(cart));
    const injector = new Injector({ route: 'GET /cart', ...fault });
    const { ask } = await open(home, { interceptor: injector });
    expect((await ask(`${home}/cart`)).text).toBe(text);
    expect(injector.delivered).toBe(delivered);
  });

  test('fails only the first attempt where the fault says so', async () => {
    const home = await listen(http.createServer(cart));
    const { ask } = await open(home, {
      interceptor: new Injector({ ...parseMode('inject:get /cart → 503').fault, once: true }),
    });
    expect([(await ask(`${home}/cart`)).status, (await ask(`${home}/cart`)).status]).toEqual([503, 200]);
  });

  test('forwards to the target under any of its names, adds its headers unseen, and refuses other origins', async () => {
    const seen = [];
    const app = (request, response) => response.end(String(seen.push(request.headers['x-bypass'])));
    const [home, other] = [await listen(http.createServer(app)), await listen(http.createServer(app))];
    const { scene, ask } = await open(home, {}, { aliases: ['http://old.test'], headers: { 'x-bypass': 'open' } });
    await ask('http://old.test/');
    await expect(ask(`${other}/`)).rejects.toThrow();
    expect(seen).toEqual(['open']);
    expect([...scene.refused]).toEqual([other]);
    expect(JSON.stringify(scene.recording)).not.toContain('x-bypass');
  });

  test("serves TLS through CONNECT, and verifies the server's certificate unless the check does not", async () => {
    const context = await (await sceneAuthority()).contextFor('localhost');
    const home = await listen(https.createServer({ SNICallback: (_name, done) => done(null, context) }, cart), 'https');
    const { scene, port } = await open(home);
    const { host } = new URL(home);
    const status = () =>
      new Promise((resolve) => {
        http
          .request({ port, host: '127.0.0.1', method: 'CONNECT', path: host })
          .on('connect', (_response, socket) => {
            const createConnection = () => tls.connect({ socket, rejectUnauthorized: false });
            http
              .get({ createConnection, path: '/cart', headers: { host } }, (response) =>
                resolve(response.resume().statusCode),
              )
              .on('error', () => resolve(0));
          })
          .end();
      });
    expect(await status()).toBe(0);
    expect(scene.recording[0].error).toMatch(/certificate/);
    scene.insecure = true;
    expect(await status()).toBe(200);
  });

  test('passes WebSockets and event streams through as they come', async () => {
    const server = http.createServer((_request, response) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write('data: one\n\n'),
    );
    new WebSocketServer({ server }).on('connection', (socket) =>
      socket.on('message', (data) => socket.send(`got ${data}`)),
    );
    const home = await listen(server);
    const { port } = await open(home);
    const headers = { host: new URL(home).host };
    const socket = new WebSocket(`ws://127.0.0.1:${port}/live`, { headers }).on('open', () => socket.send('hello'));
    expect(String(await new Promise((resolve) => socket.on('message', resolve)))).toBe('got hello');
    socket.terminate();
    const event = await new Promise((resolve) =>
      http.get({ port, host: '127.0.0.1', headers }, (response) =>
        response.on('error', () => {}).once('data', resolve),
      ),
    );
    expect(String(event)).toBe('data: one\n\n');
  });
});

test.each([false, true])("a replayed socket answers with this client's own ids (binary: %s)", async (binary) => {
  const frame = (id, rest) => Buffer.from(`é {"id":"${id}",${rest}}`);
  const messages = [
    { fromClient: true, data: frame('9f3a-0001-aaaa', '"run":7'), binary, atMs: 1 },
    { fromClient: false, data: frame('9f3a-0001-aaaa', '"result":7'), binary, atMs: 2 },
  ];
  const recorded = { ...exchange('GET', '/kernel', ''), requestHeaders: [['upgrade', 'websocket']], status: 101 };
  const { port, scene } = await open('http://app.test', { replay: [{ ...recorded, responseHeaders: [], messages }] });
  const socket = new WebSocket(`ws://127.0.0.1:${port}`, {
    finishRequest: (request) => Object.assign(request, { path: 'http://app.test/kernel' }).end(),
  });
  closers.push(() => socket.terminate());
  await once(socket, 'open');
  socket.send(frame('77c1-4242-bbbb', '"run":8'), { binary });
  expect(await once(socket, 'message')).toEqual([frame('77c1-4242-bbbb', '"result":7'), binary]);
  expect(scene.misses).toEqual([]);
});

describe('a replay of a page that polls', () => {
  const HOME = 'http://app.test';
  const timed = (startMs, durationMs, ...rest) => ({ ...exchange(...rest), startMs, durationMs });
  const stillOpen = { ...timed(1030, 500, 'GET', '/events?since=2', ''), status: 0, error: ABANDONED };
  const recording = [
    timed(0, 1020, 'GET', '/events?since=1', 'added note-11111'),
    timed(900, 5, 'GET', '/free?name=note-11111', 'yes'),
    timed(1000, 10, 'POST', '/notes', 'saved', 'note-11111'),
  ];

  test('holds a long poll until the write that it tells of, and names what this run wrote', async () => {
    const { ask } = await open(HOME, { replay: [...recording, stillOpen] });
    const order = [];
    const noted = async (...request) => order.push((await ask(...request)).text);
    const poll = noted(`${HOME}/events?since=1`);
    await noted(`${HOME}/free?name=note-22222`);
    expect(order).toEqual(['yes']);
    await Promise.all([poll, ask(`${HOME}/notes`, { method: 'POST', body: 'note-22222' })]);
    expect(order).toEqual(['yes', 'added note-22222']);
  });

  test('does not hold a read that was only slow', async () => {
    const { ask } = await open(HOME, { replay: recording });
    expect((await ask(`${HOME}/events?since=1`)).text).toBe('added note-11111');
  });

  test("borrows a page's read of a new route from the target, once, and nothing else", async () => {
    const asked = [];
    const answer = (request) => ({
      ...request,
      status: /gone/.test(request.url) ? 404 : 200,
      responseBody: Buffer.from('calm'),
    });
    const borrow = borrower(recording, { ask: async (request) => asked.push(request.url) && [answer(request)] });
    const { ask, scene } = await open(HOME, { replay: recording, borrow });
    const page = { 'user-agent': 'Chrome/1', 'accept-language': 'en' };
    const statusOf = async (path, options) => (await ask(HOME + path, { headers: page, ...options })).status;
    expect([await statusOf('/alarms'), scene.borrowedStale, scene.misses]).toEqual([200, false, []]);
    await statusOf('/notes', { method: 'POST', body: 'note-11111' });
    expect([await statusOf('/alarms'), scene.borrowedStale]).toEqual([200, true]);
    const refused = [
      await statusOf('/gone'),
      await statusOf('/events?since=77'),
      await statusOf('/alarms', { method: 'DELETE' }),
      await statusOf('/other', { headers: {} }),
      await statusOf('/other', { headers: { ...page, accept: 'text/html' } }),
    ];
    expect(refused).toEqual(Array(5).fill(502));
    expect(asked).toEqual([`${HOME}/alarms`, `${HOME}/gone`]);
  });
});

describe('replay', () => {
  const answers = (recording, requests) => {
    const replay = new Replay(recording, 'http://app.test');
    return requests.map(([method, path, body]) =>
      replay.answer(exchange(method, path, '', body))?.responseBody.toString(),
    );
  };

  test('serves repeats in order, but never the result of a write that has not been made', () => {
    const recording = [
      exchange('GET', '/job', 'none'),
      exchange('POST', '/job', 'ok'),
      exchange('GET', '/job', 'queued'),
      exchange('GET', '/job', 'done'),
    ];
    const get = ['GET', '/job'];
    expect(answers(recording, [get, get, ['POST', '/job'], get, get, get])).toEqual([
      'none',
      'none',
      'ok',
      'queued',
      'done',
      'done',
    ]);
  });

  test('follows a value that the check makes anew, and not an id that the server made', () => {
    const recording = [
      exchange('POST', '/notes', 'id n-4471aa', '{"title":"note-170001"}'),
      exchange('GET', '/notes/n-4471aa', 'title note-170001'),
    ];
    const requests = [
      ['POST', '/notes', '{"title":"note-170999"}'],
      ['GET', '/notes/n-4471aa'],
      ['GET', '/notes/n-4471ab'],
    ];
    expect(answers(recording, requests)).toEqual(['id n-4471aa', 'title note-170999', undefined]);
  });

  test('follows made-up words in a write, and not a choice that the server offered', () => {
    const note = (title, author, state) => JSON.stringify({ title, author, state });
    const asJson = (each) => ({ ...each, responseHeaders: [['content-type', 'application/json']] });
    const sealed = note('Open the "big" door', 'Grace', 'draft');
    const recording = [
      exchange('GET', '/states', '["draft","final"]'),
      exchange('POST', '/notes', sealed, sealed),
      exchange('GET', '/notes?by=Grace', `[${sealed}]`),
    ].map(asJson);
    const requests = [
      ['POST', '/notes', note('Two lines\nof text', "Al O'Neil", 'final')],
      ['GET', "/notes?by=Al+O'Neil"],
    ];
    const echoed = note('Two lines\nof text', "Al O'Neil", 'draft');
    expect(answers(recording, requests)).toEqual([echoed, `[${echoed}]`]);
  });

  test('renames a short word only where it stands alone, and never twice', () => {
    const names = (first, second) => JSON.stringify({ first, second });
    const recording = [exchange('POST', '/pairs', 'Anna, Maria and Annabel', names('Anna', 'Maria'))];
    expect(answers(recording, [['POST', '/pairs', names('Maria', 'Olga')]])).toEqual(['Maria, Olga and Annabel']);
  });

  test('tells requests apart by query, body and GraphQL operation', () => {
    const query = (field) => JSON.stringify({ query: `query Q { ${field} { id } }` });
    const recording = [
      ...[exchange('GET', '/list?page=1', 'one'), exchange('GET', '/list?page=2', 'two')],
      ...[exchange('POST', '/find', 'cat', '{"q":"cat"}'), exchange('POST', '/find', 'dog', '{"q":"dog"}')],
      ...[exchange('POST', '/graphql', 'me', query('viewer')), exchange('POST', '/graphql', 'cart', query('cart'))],
    ];
    const requests = [
      ['GET', '/list?page=2'],
      ['GET', '/list?page=3'],
      ['POST', '/find', '{"q":"dog"}'],
      ['POST', '/graphql', query('cart')],
    ];
    expect(answers(recording, requests)).toEqual(['two', undefined, 'dog', 'cart']);
  });
});

test('lockstep holds a run until the other has come as far, or has ended', async () => {
  const [a, b] = lockstep();
  const order = [];
  const first = a.step().then(() => order.push('a'));
  await new Promise(setImmediate);
  order.push('b arrives');
  await Promise.all([b.step(), first]);
  b.end();
  await a.step();
  expect(order).toEqual(['b arrives', 'a']);
});

test('the time for which lockstep holds a request is not counted against the target', async () => {
  const home = await listen(http.createServer((_request, response) => response.end('ok')));
  let releasedAt;
  const step = async () => {
    await new Promise((resolve) => setTimeout(resolve, 50));
    releasedAt = Date.now();
  };
  const { scene, ask } = await open(home, { pace: { step, end() {} } });
  await ask(`${home}/`);
  expect(scene.startedAt + scene.recording[0].startMs).toBeGreaterThanOrEqual(releasedAt);
});

test.each(['', 'replay:', 'inject:GET /x', 'inject:GET /x -> 99', 'inject: -> 500'])(
  'the mode %j is refused',
  (mode) => {
    expect(() => parseMode(mode)).toThrow(/--mode must be/);
  },
);
