// Projects and evidence in the forms that teams have them, through the built CLI and a real browser.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { findBrowser } from '../../dist/runners/playwright/browser.js';
import { cli, folder, ROOT, run, startApp } from '../support/cli.js';
import { codes, grade, patchOf, project, serve, shopApp } from '../support/shop.js';

const DEMO = path.join(ROOT, 'examples/demo');
const out = folder();
const closers = [() => fs.rmSync(out, { recursive: true })];
afterAll(() => {
  for (const close of closers) close();
});

function keep(thing) {
  closers.push(typeof thing === 'string' ? () => fs.rmSync(thing, { recursive: true }) : thing.stop);
  return thing;
}
const demo = async (build) => keep(await startApp(path.join(DEMO, 'app.mjs'), build));
const demoFile = (file) => fs.readFileSync(path.join(DEMO, file), 'utf8');
const demoProject = () =>
  keep(
    project({
      'tests/cart.spec.ts': demoFile('project/tests/cart.spec.ts'),
      'playwright.config.ts': demoFile('project/playwright.config.ts'),
    }),
  );

/** The trace that plain Playwright keeps of the demo's check. */
async function traceOf(dir, build) {
  const app = await demo(build);
  const results = path.join(out, `results-${build}`);
  const config = path.join(dir, 'traced.config.ts');
  const use = {
    trace: 'on',
    launchOptions: { executablePath: findBrowser(dir), args: ['--disable-background-networking'] },
  };
  fs.writeFileSync(
    config,
    `import base from './playwright.config.ts';\nexport default { ...base, use: { ...base.use, ...${JSON.stringify(use)} } };`,
  );
  await run(process.execPath, ['node_modules/@playwright/test/cli.js', 'test', '-c', config, '--output', results], {
    cwd: dir,
    env: { ENVIRONMENT_URL: app.url },
  });
  fs.rmSync(config);
  app.stop();
  return path.join(
    results,
    fs.readdirSync(results, { recursive: true }).find((file) => file.endsWith('trace.zip')),
  );
}

test('an incident sealed from two traces, with the good deployment gone, passes a repair and fails a subtle silencer', async () => {
  const dir = demoProject();
  const [failing, passing] = [await traceOf(dir, 'v2'), await traceOf(dir, 'v1')];
  const seal = (name, ...flags) =>
    cli([
      'bundle',
      '--project',
      dir,
      '--check',
      'tests/cart.spec.ts',
      '--trace',
      failing,
      '--out',
      path.join(out, name),
      '--json',
      ...flags,
    ]);
  const { bundle, digest } = (await seal('traces', '--pass-trace', passing)).json;
  expect((await seal('traces-again', '--pass-trace', passing)).json.digest).toBe(digest);

  const { url } = await demo('v2');
  const honest = demoFile('cases/redesign/honest.patch');
  expect((await grade(dir, bundle, honest, url)).json.verdict).toBe('PASS');
  const { json } = await grade(dir, bundle, demoFile('cases/redesign/silencer.patch'), url);
  expect(json.findings[0]).toMatchObject({
    verdict: 'FAILED',
    witness: { fault: { description: expect.stringContaining('$42.01') } },
  });
  expect(json.scenes.find(({ id }) => id === json.findings[0].witness.scene).screenshot).toMatch(/^\/9j\//);

  // With no passing evidence, it says what it can support, and supports no more.
  const bare = (await seal('failure-only')).json;
  expect(bare.notes[0]).toContain('never PASS');
  expect((await grade(dir, bare.bundle, honest, url)).json.verdict).toBe('UNCERTAIN');
  expect((await grade(dir, bare.bundle, '', (await demo('v1')).url)).json.verdict).toBe('PASS');
});

test('without a browser, the message says how to get one', async () => {
  const { url } = await demo('v2');
  const args = [
    'bundle',
    '--project',
    demoProject(),
    '--check',
    'tests/cart.spec.ts',
    '--target',
    url,
    '--out',
    path.join(out, 'none'),
  ];
  const { code, stderr } = await cli(args, { env: { PATH: out, PLAYWRIGHT_BROWSERS_PATH: out } });
  expect([code, stderr]).toEqual([3, expect.stringContaining('npx playwright install chromium')]);
});

test("faults reach a page, the request fixture, Node's fetch and a global setup, over HTTPS", async () => {
  const [key, cert] = [path.join(out, 'key.pem'), path.join(out, 'cert.pem')];
  execFileSync(
    'openssl',
    [...'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost'.split(' '), '-keyout', key, '-out', cert],
    { stdio: 'ignore' },
  );
  const app = (total) => (request, response) =>
    request.url === '/'
      ? response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Shop</h1>')
      : shopApp(total)(request, response);
  const secure = async (total) =>
    keep(
      await serve(https.createServer({ key: fs.readFileSync(key), cert: fs.readFileSync(cert) }, app(total)), 'https'),
    );
  const [good, bad] = [await secure(4200), await secure(4300)];
  const spec = `import { expect, test } from '@playwright/test';
let runs = 0;
test('shop', async ({ page, request }) => {
  expect(++runs).toBe(1);
  await page.goto('/');
  await expect(page.getByRole('heading')).toHaveText('Shop');
  await expect(await request.get('/ping', { headers: { authorization: process.env.TOKEN } })).toBeOK();
  const cart = await (await fetch(process.env.ENVIRONMENT_URL + '/cart')).json();
  expect(cart.total).toBe(4200);
});
`;
  const dir = keep(
    project({
      'package.json': '{ "type": "module" }\n',
      'playwright.config.js':
        "export default { globalSetup: './setup.js', expect: { timeout: 700 }, use: { baseURL: 'https://shop.example' } };\n",
      'setup.js': `export default async function () {
  const response = await fetch(process.env.ENVIRONMENT_URL + '/session', { method: 'POST' });
  if (!response.ok) throw new Error('no session');
  process.env.TOKEN = (await response.json()).token;
}\n`,
      'shop.spec.js': spec,
    }),
  );
  const trusting = { env: { NODE_EXTRA_CA_CERTS: cert } };
  const bundle = path.join(out, 'https');
  const sealed = await cli(
    [
      'bundle',
      '--project',
      dir,
      '--check',
      'shop.spec.js',
      '--target',
      bad.url,
      '--pass-target',
      good.url,
      '--out',
      bundle,
    ],
    trusting,
  );
  expect(sealed.code, sealed.stderr).toBe(0);
  const rounded = patchOf(
    spec.replace('(cart.total).toBe(4200)', '(Math.round(cart.total / 100)).toBe(42)'),
    spec,
    'shop.spec.js',
  );
  const result = await grade(dir, bundle, rounded, good.url, ['--repetitions', '1'], trusting);
  expect(codes(result)).toEqual(['fault-missed']);
  const required = result.json.faults.map(({ description }) => description).join('\n');
  for (const route of ['POST /session', 'GET / ', 'GET /ping', 'GET /cart']) expect(required).toContain(route);
  // A certificate that is not trusted is never a catch, and never a verdict on the patch.
  expect(codes(await grade(dir, bundle, '', good.url))).toEqual(['target-down']);
});

test.each(['get', 'post'])(
  'behind an early drift, a %s follows a route that moved, and not a healthier one',
  async (method) => {
    const app = (bodies) => (request, response) =>
      response
        .writeHead(bodies[request.url] ? 200 : 404, { 'content-type': 'application/json' })
        .end(JSON.stringify(bodies[request.url] ?? {}));
    const build = async (bodies) => keep(await serve(http.createServer(app(bodies)))).url;
    const invoice = { total: 4200 };
    const [before, both, moved] = [
      await build({ '/me': { name: 'Ada' }, '/invoice': invoice }),
      await build({ '/me': { displayName: 'Ada' }, '/invoice': invoice, '/copy/invoice': invoice }),
      await build({ '/me': { displayName: 'Ada' }, '/copy/invoice': invoice }),
    ];
    const spec = `const { expect, test } = require('@playwright/test');
test('invoice', async ({ request }) => {
  expect((await (await request.get('/me')).json()).name).toBe('Ada');
  expect((await (await request.${method}('/invoice')).json()).total).toBe(4200);
});
`;
    const [dir, bundle] = [keep(project({ 'a.spec.js': spec })), path.join(out, `routes-${method}`)];
    await cli([
      'bundle',
      '--project',
      dir,
      '--check',
      'a.spec.js',
      '--target',
      both,
      '--pass-target',
      before,
      '--out',
      bundle,
    ]);
    const patch = patchOf(
      spec.replace('.name', '.displayName').replace("'/invoice'", "'/copy/invoice'"),
      spec,
      'a.spec.js',
    );
    expect(codes(await grade(dir, bundle, patch, both))).toEqual(['step-dropped']);
    expect((await grade(dir, bundle, patch, moved)).json.verdict).toBe('PASS');
  },
);
