// Pages that the server draws, and that htmx or Turbo swaps in without a reload.
import fs from 'node:fs';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { renderToStaticMarkup } from 'react-dom/server';
import { act, cookieFor, load, reviews } from './shed.mjs';
import { Page, Problem, Reviews, Waiting } from './views.jsx';

const isTurbo = process.env.STACK === 'turbo';
const library = fs.readFileSync(
  require.resolve(isTurbo ? '@hotwired/turbo/dist/turbo.es2017-umd.js' : 'htmx.org/dist/htmx.min.js'),
);

const kitWith = (error) => ({
  Link: 'a',
  Search: 'form',
  Form: ({ intent, children }) => (
    <form method="post" action={`/do/${intent}`} hx-push-url={String(intent !== 'extend')}>
      {children}
      <Problem error={error} />
    </form>
  ),
  LateReviews: () => (
    <turbo-frame id="reviews" src="/reviews" hx-get="/reviews" hx-trigger="load" hx-swap="outerHTML">
      <Waiting />
    </turbo-frame>
  ),
});

const whole = (page, error) => `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Tool shed</title>
<link rel="icon" href="data:,"><script src="/library.js"></script></head>
<body hx-boost="true">${renderToStaticMarkup(<Page kit={kitWith(error)} page={page} />)}</body></html>`;

async function answer(request) {
  const { pathname, searchParams } = new URL(request.url, 'http://localhost');
  const headers = new Headers(request.headers);
  const from = new URL(headers.get('referer') ?? 'http://localhost').pathname;
  if (pathname === '/library.js') return [200, library, { 'content-type': 'text/javascript' }];
  if (pathname === '/reviews') {
    const list = <Reviews texts={await reviews()} look={load(from, searchParams, headers).look} />;
    return [200, renderToStaticMarkup(<turbo-frame id="reviews">{list}</turbo-frame>)];
  }
  if (request.method === 'POST') {
    const fields = Object.fromEntries(new URLSearchParams(await text(request)));
    const { error, session, redirect = from } = act(pathname.split('/')[2], fields, headers);
    if (error)
      return [isTurbo ? 422 : 200, whole(load(from, searchParams, headers), error), { 'hx-push-url': 'false' }];
    return [303, '', { location: redirect, ...(session && { 'set-cookie': cookieFor(session) }) }];
  }
  const page = load(pathname, searchParams, headers);
  if (!page) return [404, 'Not found'];
  return page.redirect ? [302, '', { location: page.redirect }] : [200, whole(page)];
}

http
  .createServer(async (request, response) => {
    const [status, body, headers] = await answer(request).catch(() => [500, 'Server error']);
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
  })
  .listen(process.env.PORT, '127.0.0.1');
