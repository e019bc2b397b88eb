import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { bubblewrapProblem } from '../../dist/project/workspace/isolation.js';
import { findProgram } from '../../dist/project/workspace/sandbox.js';
import { openSite } from '../../dist/project/workspace/workspace.js';
import { filesOf, scratch } from '../support/io.js';

/** Runs the body of an async function in a site, and gives back what it returns. */
async function inSite(body, { files = {}, ...options }) {
  const script = `(async () => { ${body} })().catch((error) => error.message).then((value) => process.send({ value }));
    setInterval(() => {}, 1000);`;
  const defaults = { lender: scratch(), env: {}, sockets: scratch() };
  const site = openSite(filesOf({ 'probe.cjs': script, ...files }), { ...defaults, ...options });
  onTestFinished(site.remove);
  const { child, stop } = site.fork(path.join(site.dir, 'probe.cjs'));
  child.stderr.pipe(process.stderr);
  const [message] = await Promise.race([once(child, 'message'), once(child, 'exit')]);
  return { value: message.value, site, stop };
}

async function serve(...address) {
  const server = http.createServer((_, response) => response.end('<h1>hello</h1>'));
  await once(server.listen(...address), 'listening');
  onTestFinished(() => server.close());
  return server;
}

const commandLines = () =>
  fs.readdirSync('/proc').flatMap((pid) => {
    try {
      return fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8');
    } catch {
      return [];
    }
  });

describe.for(['process', 'bubblewrap'])('a site under %s isolation', (isolation) => {
  const it = test.skipIf(isolation === 'bubblewrap' && bubblewrapProblem());

  it('gives the child its variables and none of ours', async () => {
    vi.stubEnv('GATE_TOKEN', 'ours');
    const { value, site } = await inSite('return process.env', { isolation, env: { USER_NAME: 'demo' } });
    expect(value).toMatchObject({ USER_NAME: 'demo', HOME: expect.stringContaining(site.scratch) });
    expect(value).not.toHaveProperty('GATE_TOKEN');
  });

  it("resolves the lender's packages, workspace packages in the copy, and our Playwright last", async () => {
    const root = scratch({
      'node_modules/hoisted/index.js': 'module.exports = "hoisted"',
      'apps/web/node_modules/.pnpm/near@1/node_modules/near/index.js': 'module.exports = require("peer")',
      'apps/web/node_modules/.pnpm/near@1/node_modules/peer/index.js': 'module.exports = "near"',
      'apps/web/.env': 'lent',
      'kit/index.js': 'module.exports = "checkout"',
    });
    const lender = path.join(root, 'apps/web');
    fs.symlinkSync('.pnpm/near@1/node_modules/near', path.join(lender, 'node_modules/near'));
    fs.symlinkSync('../kit', path.join(root, 'node_modules/kit'));
    const files = { '../../kit/package.json': '{}', '../../kit/index.js': 'module.exports = "copy"' };
    const body = `return [require('hoisted'), require('near'), require('kit'), require('fs').readFileSync('.env', 'utf8'),
      require('@playwright/test/package.json').name]`;
    expect((await inSite(body, { isolation, lender, files })).value).toEqual([
      'hoisted',
      'near',
      'copy',
      'lent',
      '@playwright/test',
    ]);

    const dependencies = path.join(
      scratch({ 'node_modules/near/index.js': 'module.exports = "fresh"' }),
      'node_modules',
    );
    const fresh = await inSite(`return [require('near'), require('kit')]`, { isolation, lender, files, dependencies });
    expect(fresh.value).toEqual(['fresh', 'copy']);
  });

  it('lends no env file that is hidden', async () => {
    const lender = scratch({ '.env': 'A=1', 'gate.env': 'B=2' });
    const hide = [path.join(lender, 'gate.env')];
    const { value } = await inSite(`return require('fs').readdirSync('.').sort()`, { isolation, lender, hide });
    expect(value).toEqual(['.env', 'probe.cjs']);
  });

  it('ends grandchildren that left the group, orphans too, and leaves no folder', async () => {
    const { site, stop } = await inSite(
      `const start = 'require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)", process.cwd()], { detached: true, stdio: "ignore" }).unref()';
      eval(start);
      require('child_process').execFileSync(process.execPath, ['-e', start]);`,
      { isolation },
    );
    const running = () => commandLines().filter((line) => line.includes(site.dir) && line.includes('60000'));
    expect(running()).toHaveLength(2);
    stop();
    await expect.poll(running, { timeout: 20_000 }).toEqual([]);
    site.remove();
    expect(fs.existsSync(site.scratch)).toBe(false);
  });

  it('runs Chromium on a page from a Unix socket', async () => {
    const sockets = scratch();
    await serve(path.join(sockets, 'proxy'));
    const env = {
      SOCKET: path.join(sockets, 'proxy'),
      BROWSER: findProgram('chromium-headless-shell') ?? findProgram('chromium') ?? '',
    };
    const body = `const net = require('net');
      const relay = net.createServer((client) => client.pipe(net.connect(process.env.SOCKET)).pipe(client));
      await require('events').once(relay.listen(0, '127.0.0.1'), 'listening');
      const browser = await require('@playwright/test').chromium.launch({ executablePath: process.env.BROWSER || undefined });
      const page = await browser.newPage();
      await page.goto('http://127.0.0.1:' + relay.address().port);
      return [await page.innerText('h1'), (await page.locator('h1').boundingBox()).height > 0];`;
    expect((await inSite(body, { isolation, sockets, env })).value).toEqual(['hello', true]);
  });
});

test.skipIf(bubblewrapProblem())(
  'only bubblewrap keeps files, our process and the network from the child',
  async () => {
    const lender = scratch({
      'private.txt': 'x',
      'node_modules/a/index.js': '',
      'node_modules/.cache/report/report.json': '{}',
    });
    const [bundle, report] = [scratch({ 'manifest.json': '{}' }), path.join(lender, 'node_modules/.cache/report')];
    const { port } = (await serve(0, '127.0.0.1')).address();
    const paths = [
      `${lender}/private.txt`,
      `${bundle}/manifest.json`,
      `${report}/report.json`,
      `/proc/${process.pid}/environ`,
    ];
    const body = `const fs = require('fs/promises');
    const attempts = [...${JSON.stringify(paths)}.map((file) => fs.readFile(file)),
      fs.appendFile(require.resolve('a'), ' '), fetch('http://127.0.0.1:${port}')];
    return (await Promise.allSettled(attempts)).map(({ status }) => status);`;
    const outcomes = async (isolation) => (await inSite(body, { isolation, lender, hide: [bundle, report] })).value;
    expect(await outcomes('bubblewrap')).toEqual(Array(6).fill('rejected'));
    expect(await outcomes('process')).toEqual(Array(6).fill('fulfilled'));
  },
);
