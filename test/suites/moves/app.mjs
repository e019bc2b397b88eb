// A tea kiosk, as small as the table of moves allows. `node app.mjs BUILD` listens on a free loopback port.
// A build is `v1` plus releases and faults, such as `v1+moved+wrong-total`. server/ says what each one does.
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { apiRoutes } from './server/api.mjs';
import { pageRoutes } from './server/pages.mjs';

const build = new Set((process.argv[2] ?? 'v1').split('+'));
const routes = { ...apiRoutes(build), ...pageRoutes(build) };

async function handle(request, response) {
  const url = new URL(request.url, 'http://kiosk.test');
  const route = routes[`${request.method} ${url.pathname}`] ?? (() => [404, { error: 'not found' }]);
  const body = JSON.parse((await text(request)) || '{}');
  const query = Object.fromEntries(url.searchParams);
  const [status, content, type = 'text/html; charset=utf-8'] = await route({ body, query, headers: request.headers });
  const isText = typeof content === 'string';
  response.writeHead(status, { 'content-type': isText ? type : 'application/json' });
  response.end(isText ? content : JSON.stringify(content));
}

const server = http.createServer((request, response) =>
  handle(request, response).catch(() => response.writeHead(400).end('Bad request')),
);
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
