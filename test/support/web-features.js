// What pages, servers and checks rely on. Each row is a test's body that is green under plain Playwright.
import http from 'node:http';
import zlib from 'node:zlib';

const inPage = (body, wanted = true) =>
  `await page.goto('/');\nexpect(await page.evaluate(async () => { ${body} })).toEqual(${JSON.stringify(wanted)});`;
const fetches = (path, init = {}, wanted = 'done') =>
  inPage(`return (await fetch(${JSON.stringify(path)}, ${JSON.stringify(init)})).text()`, wanted);
const shows = (path) => `await page.goto('${path}');\nawait expect(page.locator('p')).toHaveText('done');`;
const LONG = 'x'.repeat(30_000);

const FEATURES = {
  'a page is online': inPage('return navigator.onLine'),
  'a page hears that it goes offline and comes back': `await page.goto('/');
    await page.evaluate(() => { window.heard = []; for (const name of ['online', 'offline']) addEventListener(name, () => heard.push(name + navigator.onLine)); });
    for (const offline of [true, false, true, false]) { await context.setOffline(offline); await page.waitForFunction((it) => navigator.onLine !== it, offline); }
    await expect.poll(() => page.evaluate('heard.join()')).toBe('offlinefalse,onlinetrue,offlinefalse,onlinetrue');
    await page.reload();
    expect(await page.evaluate('navigator.onLine')).toBe(true);`,
  'a visitor starts offline': `const away = await (await browser.newContext({ offline: true })).newPage();
    expect(await away.evaluate('navigator.onLine')).toBe(false); await page.goto('/');`,
  'loopback is a secure context': inPage('return isSecureContext && !!crypto.randomUUID()'),
  'a page has the focus': inPage("return document.hasFocus() && document.visibilityState === 'visible'"),
  'a service worker answers': inPage(
    `await navigator.serviceWorker.register('/sw.js');
    if (!navigator.serviceWorker.controller) await new Promise((done) => { navigator.serviceWorker.oncontrollerchange = done; });
    return (await fetch('/through-worker')).text()`,
    'done',
  ),
  'WebGL draws': inPage("return !!document.createElement('canvas').getContext('webgl2')"),
  'files and locks are stored': inPage(
    "await (await navigator.storage.getDirectory()).getFileHandle('a', { create: true }); return navigator.locks.request('a', () => true)",
  ),
  'the clipboard holds a text': `await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    ${inPage("await navigator.clipboard.writeText('a'); return navigator.clipboard.readText()", 'a')}`,
  'a strict policy holds': shows('/strict'),
  'a page is isolated': `await page.goto('/isolated'); expect(await page.evaluate('crossOriginIsolated')).toBe(true);`,
  'Brotli is read': fetches('/br'),
  'Zstandard is read': fetches('/zstd'),
  'a range is given': fetches('/range', { headers: { range: 'bytes=0-3' } }),
  'early hints come first': shows('/hints'),
  'a stream is read before its end': inPage(
    "return new TextDecoder().decode((await (await fetch('/stream')).body.getReader().read()).value)",
    'done\n',
  ),
  'a stream goes on after a pause': fetches('/paused', {}, 'one\ntwo\n'),
  'an answer has long headers': fetches('/long-header'),
  'a request has long headers': fetches('/echo-length', { headers: { 'x-long': LONG } }, String(LONG.length)),
  'a request has a long address': fetches(`/done?q=${LONG}`),
  'an address has odd marks': fetches('/done?a=|{}^%zz&b=[]'),
  'a method is of WebDAV': fetches('/done', { method: 'PROPFIND' }),
  'a secure cookie is kept on loopback': inPage(
    "await fetch('/cookies'); return (await fetch('/echo-cookie')).text()",
    '__Host-a=1; b=2',
  ),
  'a redirect keeps a body': fetches('/307', { method: 'POST', body: 'done' }),
  'a password is asked for': `const guest = await (await browser.newContext({ httpCredentials: { username: 'a', password: 'b' } })).newPage();
    await guest.goto(baseURL + '/password'); await expect(guest.locator('p')).toHaveText('done');`,
  'a header is in UTF-8': `await page.goto('/'); const saved = page.waitForEvent('download');
    await page.evaluate("location.href = '/named'"); expect((await saved).suggestedFilename()).toBe('Übersicht€.txt');`,
  'an answer ends with its connection': fetches('/raw/old'),
  'a body is longer than its length': fetches('/raw/longer'),
  'an upload is refused before its end': inPage(
    "return (await fetch('/413', { method: 'POST', body: 'x'.repeat(3e6) })).status",
    413,
  ),
  'a large file goes up': inPage(
    "return (await fetch('/count', { method: 'POST', body: new Uint8Array(3e6) })).text()",
    '3000000',
  ),
  'a check prints, traces and measures': `await page.coverage.startJSCoverage(); ${shows('/page')}
    await page.coverage.stopJSCoverage(); expect((await page.pdf()).length).toBeGreaterThan(99);
    await (await context.newCDPSession(page)).send('Performance.enable');`,
  'a check sets the clock': `await page.clock.install({ time: 0 }); await page.goto('/');
    await page.evaluate('setTimeout(() => { document.title = new Date().getFullYear(); }, 6e6)');
    await page.clock.fastForward(7e6); await expect(page).toHaveTitle('1970');`,
  'a check reads an answer as it came': `const answer = await page.goto('/br');
    expect([answer.headers()['content-encoding'], (await answer.serverAddr()).port > 0]).toEqual(['br', true]);`,
};

const HTML = { 'content-type': 'text/html' };
const PAGE = '<p>done</p>';
const ZSTD = Buffer.from('28b52ffd2004210000646f6e65', 'hex');
const SERVICE_WORKER = `onactivate = () => clients.claim();
onfetch = (event) => event.request.url.endsWith('worker') && event.respondWith(fetch('/done'));`;
const STRICT = "default-src 'none'; script-src 'nonce-a'; require-trusted-types-for 'script'";

/** Each gives a status, headers and a body. */
const ANSWERS = {
  '/': () => [200, HTML, '<title>Home</title>'],
  '/page': () => [200, HTML, PAGE],
  '/done': () => [200, {}, 'done'],
  '/sw.js': () => [200, { 'content-type': 'text/javascript' }, SERVICE_WORKER],
  '/strict': () => [
    200,
    { ...HTML, 'content-security-policy': STRICT },
    "<p></p><script nonce=a>document.querySelector('p').textContent = 'done'</script>",
  ],
  '/isolated': () => [
    200,
    { ...HTML, 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' },
    PAGE,
  ],
  '/br': () => [200, { ...HTML, 'content-encoding': 'br' }, zlib.brotliCompressSync('done')],
  '/zstd': ({ headers }) =>
    headers['accept-encoding']?.includes('zstd') ? [200, { 'content-encoding': 'zstd' }, ZSTD] : [200, {}, 'done'],
  '/range': () => [206, { 'content-range': 'bytes 0-3/9' }, 'done'],
  '/hints': (_, response) => response.writeEarlyHints({ link: '</done>; rel=preload; as=fetch' }) ?? [200, HTML, PAGE],
  '/stream': (_, response) => void response.writeHead(200, { 'content-type': 'application/x-ndjson' }).write('done\n'),
  '/paused': (_, response) => void response.write('one\n', () => setTimeout(() => response.end('two\n'), 1300)),
  '/long-header': () => [200, { link: LONG }, 'done'],
  '/echo-length': ({ headers }) => [200, {}, String(headers['x-long'].length)],
  '/cookies': () => [200, { 'set-cookie': ['__Host-a=1; Secure; Path=/', 'b=2; Secure; SameSite=None'] }, ''],
  '/echo-cookie': ({ headers }) => [200, {}, headers.cookie],
  '/307': () => [307, { location: '/echo' }, ''],
  '/echo': async (request) => [200, {}, (await request.toArray()).join('')],
  '/count': async (request) => [200, {}, String(Buffer.concat(await request.toArray()).length)],
  '/413': () => [413, {}, ''],
  '/password': ({ headers }) =>
    headers.authorization === 'Basic YTpi' ? [200, HTML, PAGE] : [401, { 'www-authenticate': 'Basic realm="a"' }, ''],
};

const OK = 'HTTP/1.1 200 OK\r\nConnection: close\r\n';
/** Answers that Chromium takes, and Node's server would not write. */
const RAW = {
  '/named': `${OK}Content-Disposition: attachment; filename="Übersicht€.txt"\r\nContent-Length: 4\r\n\r\ndone`,
  '/raw/old': 'HTTP/1.0 200 OK\r\n\r\ndone',
  '/raw/longer': `${OK}Content-Length: 4\r\n\r\ndone\r\n\r\nmore`,
};

export const featureServer = () =>
  http.createServer({ maxHeaderSize: 2 ** 20 }, async (request, response) => {
    const [path] = request.url.split('?');
    if (RAW[path]) return request.socket.end(RAW[path]);
    const [status, headers, body] = (await (ANSWERS[path] ?? (() => [404]))(request, response)) ?? [];
    if (status) response.writeHead(status, headers).end(body);
  });

export const SPEC = [
  "const { expect, test } = require('@playwright/test');",
  ...Object.entries(FEATURES).map(
    ([name, body]) => `test('${name}', async ({ page, context, browser, baseURL }) => {\n${body}\n});`,
  ),
].join('\n');
