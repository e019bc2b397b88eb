// A reverse proxy that makes broken builds of a real application, by altering some of its exchanges.
import http from 'node:http';
import net from 'node:net';
import { buffer } from 'node:stream/consumers';

// Keeps pages from loading fonts, avatars and catalogues from other hosts.
const OWN_HOST_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

// An application may close an idle connection just as it is used again, so this side gives it up first.
const agent = new http.Agent({ keepAlive: true, timeout: 1000 });

function alter(body, fault) {
  if (fault.bytes) return fault.bytes(body);
  if (fault.text) return fault.text(String(body));
  if (!fault.json) return body;
  const value = JSON.parse(body);
  return JSON.stringify(fault.json(value) ?? value);
}

async function relay(origin, faults, request, response) {
  const given = await buffer(request);
  const active = faults.filter(
    ({ on, anonymous }) =>
      on.test(`${request.method} ${request.url} ${given}`) && !(anonymous && request.headers.authorization),
  );
  const own = active.find(({ answer }) => answer)?.answer;
  if (own) return response.writeHead(own.status, { 'content-type': 'application/json' }).end(JSON.stringify(own.body));

  const sent = active.reduce((body, fault) => (fault.sent ? Buffer.from(fault.sent(String(body))) : body), given);
  const headers = { ...request.headers, ...(sent !== given && { 'content-length': sent.length }) };
  // An answer can be altered only if it comes whole and uncompressed.
  const isAltered = active.some(({ text, json, bytes }) => text ?? json ?? bytes);
  for (const name of isAltered ? ['accept-encoding', 'if-none-match', 'if-modified-since'] : []) {
    delete headers[name];
  }
  for (const { unasked } of active) delete headers[unasked];
  const path = active.reduce((url, fault) => fault.url?.(url) ?? url, request.url);
  const answer = await new Promise((resolve, reject) => {
    http.request(origin, { method: request.method, path, headers, agent }, resolve).on('error', reject).end(sent);
  });
  const head = { ...answer.headers };
  if (head['content-type']?.includes('html')) head['content-security-policy'] = OWN_HOST_ONLY;
  for (const fault of active) Object.assign(head, fault.head?.(head));
  if (!isAltered || answer.statusCode >= 300) return answer.pipe(response.writeHead(answer.statusCode, head));
  const body = active.reduce(alter, await buffer(answer));
  for (const name of ['content-length', 'etag']) delete head[name];
  response.writeHead(answer.statusCode, head).end(body);
}

function tunnel(origin, request, socket, early) {
  const { hostname, port } = new URL(origin);
  const app = net.connect(port, hostname);
  const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
  app.write(`${request.method} ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`);
  app.write(early);
  app.on('error', () => socket.destroy());
  socket.on('error', () => app.destroy());
  socket.pipe(app).pipe(socket);
}

/**
 * Serves `origin` on a free loopback port, and prints the URL. A fault applies where its `on` matches
 * `METHOD /path?query BODY`, perhaps only in an `anonymous` request. It gives its own `answer`, or changes the
 * request's `url` or the body that is `sent`, or leaves a header `unasked`. Or it changes the answer's `head`, or a
 * successful one as `text`, `json` or `bytes`.
 */
export function serveFront(origin, faults) {
  const server = http.createServer((request, response) =>
    relay(origin, faults, request, response).catch((error) => response.writeHead(502).end(error.message)),
  );
  server.on('upgrade', (...upgrade) => tunnel(origin, ...upgrade));
  server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
}

/** The fault that replaces a text in the answers that `on` matches. */
export const swap = (on, from, to) => ({ on, text: (text) => text.replace(from, to) });
