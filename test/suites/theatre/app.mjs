// A box office. The release `v2` changes how each page or route is used. Every other word of a build is a fault.
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { ROUTES } from './api.mjs';
import { PAGES } from './pages.mjs';

const document = (body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><title>Theatre</title>
<script>const $ = (selector) => document.querySelector(selector);</script>${body}`;

const server = http.createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  const asked = { query: Object.fromEntries(searchParams), headers: request.headers, sent: await text(request) };
  const page = PAGES[pathname]?.(asked);
  const answer = page
    ? { type: 'text/html', body: document(page) }
    : (ROUTES[`${request.method} ${pathname}`]?.(asked) ?? { status: 404, body: { error: 'Not found' } });
  const { status = 200, type = 'application/json', headers, body = '' } = answer;
  response.writeHead(status, { 'content-type': type, ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
