// Shapes of project that are green under plain Playwright. None of these checks opens a browser.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cli, ROOT } from '../support/cli.js';
import { commit, git, put, repository, scratch } from '../support/io.js';
import { ISOLATIONS, runnerOf } from '../support/one-run.js';
import { project, serve } from '../support/shop.js';

const HEAD = `const { exec, execFileSync, execSync } = require('node:child_process');
const net = require('node:net');
const { expect, test } = require('@playwright/test');
`;

function projectOf(files) {
  const dir = project(files);
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  return dir;
}

async function app(body, server = http.createServer(), scheme = 'http') {
  const seen = [];
  server.on('request', (request, response) => {
    seen.push(`${request.url} ${request.headers['x-key'] ?? ''}`.trim());
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  const { url, stop } = await serve(server, scheme);
  onTestFinished(stop);
  return { url, seen };
}

/** A server that speaks first, as MySQL does, and keeps each line that it is sent. */
async function database() {
  const lines = [];
  const server = net.createServer((socket) => {
    socket.on('error', () => {}).write('hello\n');
    socket.on('data', (data) => socket.end('ok\n', () => lines.push(String(data).trim())));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return { port: server.address().port, lines };
}

test('a workspace package with a seed script and an ignored ../../.env seals small, and a repair passes', async () => {
  const KEY = 'kettle-7731-lid-0a9f';
  const spec = `${HEAD}test('stock', async ({ request }) => {
  execSync('./scripts/seed.sh');
  expect((await (await request.get('/stock')).json()).count).toBe(17);
});
`;
  const root = repository({
    '.gitignore': 'node_modules\n.env\n',
    'package.json': '{ "workspaces": ["apps/*"] }',
    'data/items.txt': 'bolt',
    'apps/web/package.json': '{}',
    'apps/web/playwright.config.js':
      "require('dotenv').config({ path: '../../.env' });\nmodule.exports = { testDir: 'e2e' };\n",
    'apps/web/e2e/a.spec.js': spec,
    'apps/web/scripts/seed.sh':
      '#!/bin/sh\ncurl -sf -H "x-key: $SEED_KEY" "$ENVIRONMENT_URL/seed/$(cat ../../data/items.txt)"\n',
    'apps/web/src/page.js': 'old\n',
  });
  const dir = path.join(root, 'apps/web');
  fs.chmodSync(path.join(dir, 'scripts/seed.sh'), 0o755);
  commit(root, { '.env': `SEED_KEY=${KEY}\n` });
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(root, 'node_modules'));
  const [good, drifted] = [await app({ count: 17 }), await app({ available: 17 })];
  const bundle = path.join(scratch(), 'bundle');
  const targets = ['--target', drifted.url, '--pass-target', good.url];
  const sealed = await cli(['bundle', '--project', dir, '--check', 'e2e/a.spec.js', ...targets, '--out', bundle]);
  expect(sealed.code, sealed.stderr).toBe(0);
  expect(good.seen).toContain(`/seed/bolt ${KEY}`);

  const read = (file) => fs.readFileSync(path.join(bundle, file), 'utf8');
  const stored = fs.readdirSync(bundle, { recursive: true }).filter((file) => file.includes('.'));
  expect(stored.filter((file) => read(file).includes(KEY))).toEqual([]);
  expect(read('passing.har')).toContain('/seed/bolt');
  const paths = JSON.parse(read('paths.json'));
  expect([paths.executables, Object.keys(paths.unsealed)]).toEqual([['scripts/seed.sh'], ['src/page.js']]);

  commit(dir, { 'e2e/a.spec.js': spec.replace('.count', '.available'), 'src/page.js': 'new\n' });
  const flags = ['--bundle', bundle, '--target', drifted.url, '--repetitions', '2', '--json'];
  const input = git(root, 'diff', 'HEAD~1');
  for (const candidate of [
    ['--project', dir, '--patch', '-'],
    ['--candidate-project', dir, '--base', 'HEAD~1'],
  ]) {
    const { json, stderr } = await cli(['verify', ...candidate, ...flags], { input });
    expect(json, stderr).toMatchObject({
      verdict: 'PASS',
      candidate: { changedFiles: ['e2e/a.spec.js', 'src/page.js'] },
    });
  }
});

describe.for(ISOLATIONS)('under %s isolation', (isolation) => {
  test("programs reach an HTTPS target through the run's proxy, and meet its faults", async () => {
    const [key, cert] = ['key', 'cert'].map((name) => path.join(scratch(), name));
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost'.split(' ');
    execFileSync('openssl', [...request, '-keyout', key, '-out', cert], { stdio: 'ignore' });
    const server = https.createServer({ key: fs.readFileSync(key), cert: fs.readFileSync(cert) });
    const { url } = await app({ count: 17 }, server, 'https');
    const dir = projectOf({
      'get.mjs': `import https from 'node:https';
https.get(process.argv[2], async (response) => console.log(JSON.parse(await response.toArray()).count));`,
      'a.spec.js': `${HEAD}test.use({ ignoreHTTPSErrors: true });
test('programs', async ({ request, baseURL }) => {
  test.setTimeout(60000);
  await request.get('/fixture');
  expect(String(execFileSync('node', ['get.mjs', baseURL + '/node'], { env: { PATH: process.env.PATH } }))).toBe('17\\n');
  const { stdout } = await require('node:util').promisify(exec)('curl -sSf ' + baseURL + '/curl');
  expect(stdout).toBe('{"count":17}');
});`,
    });
    const run = await runnerOf(dir, url, { isolation });
    const healthy = await run();
    expect(healthy.failure?.message).toBeUndefined();
    expect(healthy.recording.map((each) => new URL(each.url).pathname)).toEqual(['/fixture', '/node', '/curl']);
    const fault = { kind: 'transport', route: 'GET /curl', effect: { type: 'status', status: 500, keepBody: false } };
    expect(await run(undefined, { fault })).toMatchObject({ outcome: 'red', delivered: true });
  });

  test('a TCP server is reached where it is allowed, and named where it is not', async () => {
    const [allowed, other, { url }] = [await database(), await database(), await app({})];
    const viaBash = (port) =>
      `execFileSync('bash', ['-c', 'exec 3<>/dev/tcp/127.0.0.1/${port} && echo bash >&3 && cat <&3 || true'])`;
    const dir = projectOf({
      'a.spec.js': `${HEAD}test.setTimeout(60000);
const seed = (port, text) => new Promise((done) => {
  const socket = net.connect(port, '127.0.0.1').on('error', () => {}).on('close', done).setTimeout(text ? 0 : 200, done);
  socket.resume().write(text);
});
test.afterEach(({ request }) => request.get('/'));
test('allowed', async () => { await seed(${allowed.port}, 'node\\n'); ${viaBash(allowed.port)}; });
test('speaking', () => seed(${other.port}, '*1\\r\\n'));
test('listening', () => seed(${other.port}, ''));
test('program', () => void ${viaBash(other.port)});`,
    });
    const run = await runnerOf(dir, url, { isolation, allowTcp: [`localhost:${allowed.port}`] });
    const green = await run('allowed');
    expect([green.outcome, allowed.lines], green.failure?.message).toEqual(['green', ['node', 'bash']]);
    // Each of these ignores that its seed failed, and would be green.
    const named = (text) => ({ outcome: 'error', failure: { message: expect.stringContaining(text) } });
    expect(await run('speaking')).toMatchObject(named(`--allow-tcp 127.0.0.1:${other.port}`));
    expect(await run('listening')).toMatchObject(named(`--allow-tcp 127.0.0.1:${other.port}`));
    if (isolation === 'bubblewrap')
      expect((await run('program')).refused).toEqual(['a server of bash that --allow-tcp does not name']);
    expect(other.lines).toEqual([]);
  });
});

test('a file that git ignores is named as the cause, and ENVIRONMENT_URL is not', async () => {
  const dir = projectOf({
    '.gitignore': 'made\n',
    'a.spec.js': `${HEAD}test('a', () => void execSync('cat made/users.csv'));`,
  });
  put(dir, { 'made/users.csv': 'ada' });
  const { url } = await app({});
  const out = path.join(scratch(), 'bundle');
  const { code, stderr } = await cli([
    'bundle',
    '--project',
    dir,
    '--check',
    'a.spec.js',
    '--target',
    url,
    '--out',
    out,
  ]);
  expect([code, stderr]).toEqual([3, expect.stringMatching(/No such file.*lacks made\/users.csv: git ignores it/s)]);
  expect(stderr).not.toContain('ENVIRONMENT_URL');
});

test.for([
  ['5432', /HOST:PORT/],
  ['postgres://db:5432', /HOST:PORT/],
  ['db:70000', /HOST:PORT/],
])('--allow-tcp %s is refused', async ([value, cause]) => {
  const { code, stderr } = await cli(['bundle', '--check', 'a', '--out', 'b', '--allow-tcp', value]);
  expect([code, stderr]).toEqual([3, expect.stringMatching(cause)]);
});

describe('an install of Playwright whose files were changed', () => {
  /** A project with a copy of our Playwright, in which `change` may rewrite each file of the runner. */
  function withChanged(change) {
    const dir = scratch({ 'a.spec.js': `${HEAD}test('a', () => { test.expect(1).toBe(1); expect(2).toBe(2); });` });
    const modules = path.join(dir, 'node_modules');
    for (const name of ['@playwright/test', 'playwright'])
      fs.cpSync(path.join(ROOT, 'node_modules', name), path.join(modules, name), { recursive: true });
    fs.symlinkSync(path.join(ROOT, 'node_modules/playwright-core'), path.join(modules, 'playwright-core'));
    change(modules);
    return runnerOf(dir, 'http://127.0.0.1:9');
  }
  const edit = (file, change) => fs.writeFileSync(file, change(fs.readFileSync(file, 'utf8')));

  test('has its assertions seen, whatever the file with expect is called', async () => {
    const run = await withChanged((modules) => {
      const lib = path.join(modules, 'playwright/lib');
      fs.renameSync(path.join(lib, 'matchers/expect.js'), path.join(lib, 'matchers/other.js'));
      for (const file of fs.readdirSync(lib, { recursive: true }).filter((each) => each.endsWith('.js')))
        edit(path.join(lib, file), (text) => text.replaceAll('matchers/expect")', 'matchers/other")'));
    });
    expect((await run()).assertions.map(({ args }) => args)).toEqual([[1], [2]]);
  });

  test('is refused where the hook cannot fire', async () => {
    const run = await withChanged((modules) =>
      edit(path.join(modules, 'playwright/lib/matchers/expect.js'), (text) =>
        text.replace('mergeExpects: () => mergeExpects', 'merged: () => mergeExpects'),
      ),
    );
    await expect(run()).rejects.toThrow(/self-test failed .*: assertions are not seen/);
  });
});
