// A courier's desk. The build `old` asks a REST API, and `new` uses Apollo, Socket.IO, Workbox and a streamed answer.
import http from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { has, pick } from '../common/build.mjs';
import { fromNpm } from '../common/install.mjs';

const LIBRARIES = `socket.io-client@4.8.1 @apollo/client@3.14.0 graphql@16.11.0 workbox-routing@7.3.0
  workbox-strategies@7.3.0 esbuild@0.28.2`.split(/\s+/);
const modules = path.join(fromNpm('socket.io', '4.8.1', LIBRARIES), '../..');
const load = createRequire(`${modules}/`);
const { buildSchema, graphql } = load('graphql');

const bundled = (file) =>
  load('esbuild').buildSync({
    entryPoints: [fileURLToPath(new URL(file, import.meta.url))],
    define: { 'process.env.NODE_ENV': '"production"', WORDS: JSON.stringify(process.argv[2].split('+')) },
    ...{ nodePaths: [modules], bundle: true, minify: true, write: false },
  }).outputFiles[0].text;
const SCRIPTS = { '/pages.js': bundled('pages.js'), '/worker.js': bundled('worker.js') };
const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><title>Desk</title>
<main></main><script src="/pages.js"></script>`;

const parcels = [
  { id: 'a', town: 'Ely', state: 'Delivered' },
  { id: 'b', town: 'Wells', state: 'In the van' },
  { id: 'c', town: 'Ripon', state: pick('At the depot', { 'state-wrong': 'Lost' }) },
];
const [watchers, messages] = [new Set(), []];
const watch = (visitor) => has('watch-lost') || !!watchers.add(visitor);
const ANSWER = pick('Parcels to Ely arrive by noon on Friday.', { 'answer-cut': 'Parcels to Ely' });

const schema = buildSchema(`type Parcel { id: ID! town: String! state: String! }
  type Query { parcels: [Parcel!]! watching: Boolean! } type Mutation { watch: Boolean! }`);
const execute = ({ query, variables }, visitor) =>
  graphql({
    ...{ schema, source: query, variableValues: variables },
    rootValue: { parcels, watching: () => watchers.has(visitor), watch: () => watch(visitor) },
  });

const REST = {
  'GET /api/parcels': () => ({ parcels }),
  'GET /api/watch': (_, visitor) => ({ watching: watchers.has(visitor) }),
  'POST /api/watch': (_, visitor) => ({ watching: watch(visitor) }),
  'GET /api/messages': () => messages.slice(-5),
  'POST /api/messages': ({ text }) => ({ sent: has('unshared') || !!messages.push(text) }),
  'POST /api/ask': () => ({ answer: ANSWER }),
};
const ROUTES = {
  'GET /api/rota': () => ['Monday: north', 'Tuesday: south'],
  ...pick(REST, { new: { 'POST /graphql': execute } }),
};

async function stream(response) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const delta of ANSWER.split(/(?= )/)) {
    response.write(`data: ${JSON.stringify({ type: 'text-delta', delta })}\n\n`);
    await sleep(60);
  }
  response.end('data: [DONE]\n\n');
}

const server = http.createServer(async (request, response) => {
  const { method, url, headers } = request;
  const send = (type, body, status = 200) => response.writeHead(status, { 'content-type': type }).end(body);
  const route = ROUTES[`${method} ${url}`];
  if (route) {
    const sent = method === 'POST' ? await json(request) : undefined;
    return send('application/json', JSON.stringify(await route(sent, headers.cookie)));
  }
  if (url === '/api/ask') return stream(response);
  if (url in SCRIPTS) return send('text/javascript', SCRIPTS[url]);
  return url.startsWith('/api/') ? send('application/json', '{}', 404) : send('text/html', PAGE);
});
new (load('socket.io').Server)(server).on('connection', (socket) =>
  socket.on('message', (text) => has('unshared') || socket.broadcast.emit('message', text)),
);
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
