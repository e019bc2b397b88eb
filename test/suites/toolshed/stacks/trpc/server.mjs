import fs from 'node:fs';
import http from 'node:http';
import { initTRPC, TRPCError } from '@trpc/server';
import { createHTTPHandler } from '@trpc/server/adapters/standalone';
import superjson from 'superjson';
import { act, cookieFor, load, reviews } from './shed.mjs';

const { router, procedure } = initTRPC.create({ transformer: superjson });
const withInput = procedure.input((value) => value);
const SECTIONS = ['tools', 'catalogue', 'loans', 'sign-in', 'login'];

const page = withInput.query(({ input, ctx }) => {
  const found = load(input.path, new URLSearchParams(input.query), ctx.headers);
  if (!found) throw new TRPCError({ code: 'NOT_FOUND' });
  return found;
});
const form = (intent) =>
  withInput.mutation(({ input, ctx }) => {
    const { session, error, ...result } = act(intent, input, ctx.headers);
    if (error) throw new TRPCError({ code: 'UNAUTHORIZED', message: error });
    if (session) ctx.res.setHeader('set-cookie', cookieFor(session));
    return result;
  });

const api = createHTTPHandler({
  router: router({
    ...Object.fromEntries(SECTIONS.map((section) => [section, page])),
    ...Object.fromEntries(['signIn', 'borrow', 'extend', 'giveBack'].map((intent) => [intent, form(intent)])),
    reviews: procedure.query(reviews),
  }),
  createContext: ({ req, res }) => ({ res, headers: new Headers(req.headers) }),
});

const SHELL = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><title>Tool shed</title>
<div id="root"></div><script src="/client.js"></script>`;
const script = fs.readFileSync(new URL('client.js', import.meta.url));

http
  .createServer((request, response) => {
    if (request.url.startsWith('/trpc/')) return api(Object.assign(request, { url: request.url.slice(5) }), response);
    if (request.url === '/client.js') return response.setHeader('content-type', 'text/javascript').end(script);
    // The shed must see each load of a document, which ends its fault `stale-list`.
    load(request.url, new URLSearchParams(), new Headers(request.headers));
    return response.setHeader('content-type', 'text/html').end(SHELL);
  })
  .listen(process.env.PORT, '127.0.0.1');
