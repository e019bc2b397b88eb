import http from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const document = (body) =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><title>Site</title>
<script>const $ = (selector) => document.querySelector(selector);</script>${body}`;

/**
 * Serves `pages` by path and `routes` by method and path, on a free loopback port, and prints its URL. A path may end
 * in `*`, for any `last` segment. An answer may have a `delay` in milliseconds.
 */
export function serveSite(pages, routes) {
  const server = http.createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const [last] = /[^/]*$/.exec(pathname);
    const at = (table, key) => table[key] ?? table[key.replace(/[^/]*$/, '*')];
    const asked = {
      last,
      query: Object.fromEntries(searchParams),
      headers: request.headers,
      sent: await text(request),
    };
    const page = at(pages, pathname)?.(asked);
    const answer = page
      ? { type: 'text/html', body: document(page) }
      : (at(routes, `${request.method} ${pathname}`)?.(asked) ?? { status: 404, body: { error: 'Not found' } });
    const { status = 200, type = 'application/json', headers, body = '', delay } = answer;
    if (delay) await sleep(delay);
    response.writeHead(status, { 'content-type': type, ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
}

export const STATUS = '<p role="status"></p>';

/** These give the source of a page's script. */
export const say = (words) => `$('[role=status]').textContent = ${words}`;
export const post = (path, body = "''") =>
  `fetch('${path}', { method: 'POST', body: ${body} }).then((answer) => answer.json())`;
