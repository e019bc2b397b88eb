// More things that checks do under plain Playwright. Each must be green in the workspace too.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cli, ROOT, run } from '../support/cli.js';
import { scratch } from '../support/io.js';
import { ISOLATIONS, runnerOf } from '../support/one-run.js';
import { serve } from '../support/shop.js';

const SHAPES = {
  'a package script': `expect(sh('npm run -s seed')).toBe('target');`,
  'a program from node_modules/.bin': `expect(sh('seed-tool')).toBe('target');`,
  'Python and wget': `expect(sh('wget -qO- ' + baseURL)).toBe('target');
    expect(sh('/usr/bin/python3 get.py')).toBe('target');`,
  'a forked Node script': `expect(await once(cp.fork('send.js'), 'message')).toContain('target');`,
  'a worker thread': `expect(await once(new (require('worker_threads').Worker)('./send.js'), 'message')).toContain('target');`,
  'a server of its own': `const own = require('http').createServer((_, response) => response.end('own')).listen(0);
    await once(own, 'listening');
    const url = 'http://127.0.0.1:' + own.address().port;
    expect(await (await fetch(url)).text()).toBe('own');
    own.close().closeAllConnections();`,
  'a file written for a program': `fs.mkdirSync('out', { recursive: true });
    fs.writeFileSync('out/rows.csv', 'ada');
    expect(sh('cat out/rows.csv')).toBe('ada');`,
  'a file written by a program': `sh('echo bob > made.txt');
    expect(fs.readFileSync('made.txt', 'utf8')).toBe('bob\\n');`,
  'a folder that it fills and lists': `fs.mkdirSync('downloads', { recursive: true });
    fs.writeFileSync('downloads/a.txt', '');
    expect(fs.readdirSync('downloads')).toEqual(['a.txt']);
    fs.rmSync('downloads', { recursive: true });`,
};

/** This one is green under plain Playwright only. */
const MOCK = `const { expect, test } = require('@playwright/test');
test('a server in a child process', async ({ request }) => {
  const child = require('child_process').fork('mock.js');
  const [port] = await require('events').once(child, 'message');
  await request.get('/');
  expect(await request.get('http://127.0.0.1:' + port).finally(() => child.kill())).toBeTruthy();
});`;

const GET = 'fetch(process.env.ENVIRONMENT_URL).then((response) => response.text())';
const FILES = {
  'package.json': '{ "scripts": { "seed": "node seed.js" } }',
  'playwright.config.js': 'module.exports = { timeout: 60000, use: { baseURL: process.env.ENVIRONMENT_URL } };',
  'seed.js': `${GET}.then(console.log);`,
  'node_modules/seed-tool/cli.js': `#!/usr/bin/env node\n${GET}.then(console.log);`,
  'send.js': `${GET}.then((text) => process.send ? process.send(text) : require('worker_threads').parentPort.postMessage(text));`,
  'get.py': "import os, urllib.request\nprint(urllib.request.urlopen(os.environ['ENVIRONMENT_URL']).read().decode())",
  'mock.js': `const server = require('http').createServer((_, response) => response.end('mock'));
    server.listen(0, () => process.send(server.address().port));`,
  'mock.spec.js': MOCK,
  'a.spec.js': `const cp = require('child_process');
const { once } = require('events');
const fs = require('fs');
const { expect, test } = require('@playwright/test');
const sh = (command) => String(cp.execSync(command)).trim();
${Object.entries(SHAPES)
  .map(([title, body]) => `test('${title}', async ({ request, baseURL }) => {\n    ${body}\n});`)
  .join('\n')}`,
};

async function setUp() {
  const dir = scratch(FILES);
  const modules = path.join(dir, 'node_modules');
  fs.symlinkSync(path.join(ROOT, 'node_modules/@playwright'), path.join(modules, '@playwright'));
  fs.mkdirSync(path.join(modules, '.bin'));
  fs.chmodSync(path.join(modules, 'seed-tool/cli.js'), 0o755);
  fs.symlinkSync('../seed-tool/cli.js', path.join(modules, '.bin/seed-tool'));
  fs.symlinkSync('../@playwright/test/cli.js', path.join(modules, '.bin/playwright'));
  const { url, stop } = await serve(http.createServer((_, response) => response.end('target')));
  onTestFinished(stop);
  return { dir, url };
}

test('all of them are green under plain Playwright', async () => {
  const { dir, url } = await setUp();
  const env = { ENVIRONMENT_URL: url, no_proxy: '*' };
  const { code, stdout } = await run('npx', ['--no-install', 'playwright', 'test'], { cwd: dir, env });
  expect(code, stdout).toBe(0);
});

describe.for(ISOLATIONS)('under %s isolation', (isolation) => {
  test('each is green twice, and its requests to the target pass the proxy', async () => {
    const { dir, url } = await setUp();
    const play = await runnerOf(dir, url, { isolation });
    for (const [title, body] of Object.entries(SHAPES).flatMap((shape) => [shape, shape])) {
      const { outcome, failure, targetRequests } = await play(title);
      const expected = ['green', body.split("'target'").length - 1];
      expect.soft([outcome, targetRequests], `${title}: ${failure?.message}`).toEqual(expected);
    }
  });
});

test.skipIf(!ISOLATIONS.includes('bubblewrap'))(
  'a server that only the sandbox can see is named as the cause',
  async () => {
    const { dir, url } = await setUp();
    const flags = [
      '--check',
      'mock.spec.js',
      '--target',
      url,
      '--pass-target',
      url,
      '--out',
      path.join(scratch(), 'b'),
    ];
    const { code, stderr } = await cli(['bundle', '--project', dir, ...flags]);
    expect([code, stderr]).toEqual([
      3,
      expect.stringMatching(/Nothing answered at http:\/\/127.0.0.1:\d+.*Start that server/),
    ]);
  },
);

test.skipIf(!ISOLATIONS.includes('bubblewrap'))('the npm of a Node outside /usr works in the sandbox', async () => {
  const prefix = scratch({ 'lib/node_modules/npm/cli.js': '#!/usr/bin/env node\nconsole.log("npm");' });
  fs.chmodSync(path.join(prefix, 'lib/node_modules/npm/cli.js'), 0o755);
  fs.cpSync(process.execPath, path.join(prefix, 'bin/node'));
  fs.symlinkSync('../lib/node_modules/npm/cli.js', path.join(prefix, 'bin/npm'));
  const script = `import(process.argv[1]).then(({ sandboxArguments }) => {
    const args = sandboxArguments({ readable: [], writable: [], hidden: [] });
    require('child_process').execFileSync('bwrap', [...args, process.argv[2]], { stdio: 'inherit' });
  });`;
  const args = ['-e', script, path.join(ROOT, 'dist/project/workspace/sandbox.js'), path.join(prefix, 'bin/npm')];
  const env = { PATH: `${prefix}/bin:${process.env.PATH}` };
  expect((await run(path.join(prefix, 'bin/node'), args, { env })).stdout).toBe('npm\n');
});
