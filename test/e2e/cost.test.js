// Work that is left out, and what must hold all the same. The checks make requests only, but for the last.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { CLI, cli, folder } from '../support/cli.js';
import { codes, patchOf, project, serve } from '../support/shop.js';

const HEAD = "const { expect, test } = require('@playwright/test');\n";
const FILE = 'tests/stock.spec.js';
const shelf = (n) => `test('shelf ${n}', async ({ request }) => {
  const shelf = await (await request.get('/shelf?n=${n}')).json();
  expect(shelf.label).toBe('shelf-${n}');
});
`;
const SPEC = `${HEAD}${[1, 2, 3, 4, 5, 6].map(shelf).join('')}test('stock', async ({ request }) => {
  const stock = await (await request.get('/stock')).json();
  expect(stock.count).toBe(12);
});
`;
const SETUP = `${HEAD}test('sign in', async ({ request }) => {
  await expect(await request.post('/session')).toBeOK();
  await request.storageState({ path: '.auth/state.json' });
});
`;
const CONFIG = `module.exports = {
  use: { baseURL: process.env.ENVIRONMENT_URL },
  projects: [
    { name: 'setup', testMatch: 'sign-in.js' },
    { name: 'store', testMatch: '*.spec.js', dependencies: ['setup'], use: { storageState: '.auth/state.json' } },
  ],
};
`;
const REPAIR = patchOf(SPEC.replace("'/stock'", "'/v2/stock'"), SPEC, FILE);

/** `uses` is how often one session may read the stock. The read numbered `failsAt` fails. */
async function store(stockPath, { uses = Number.POSITIVE_INFINITY, failsAt } = {}) {
  const asked = { '/session': 0, '/shelf': 0, [stockPath]: 0 };
  const left = new Map();
  const server = http.createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://store.test');
    const json = (status, body, headers) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
    if (!(pathname in asked)) return json(404, {});
    asked[pathname] += 1;
    if (pathname === '/session') {
      const cookie = `session=visit-${1000 + asked[pathname]}`;
      left.set(cookie, uses);
      return json(200, {}, { 'set-cookie': cookie });
    }
    const { cookie } = request.headers;
    if (!(left.get(cookie) > 0)) return json(401, {});
    if (pathname === '/shelf') return json(200, { label: `shelf-${searchParams.get('n')}` });
    left.set(cookie, left.get(cookie) - 1);
    return asked[pathname] === failsAt ? json(500, {}) : json(200, { count: 12 });
  });
  return { ...(await serve(server)), asked };
}

const made = [];
const keep = (thing) => made[made.push(thing) - 1];
afterAll(() => {
  for (const each of made) each.stop ? each.stop() : fs.rmSync(each, { recursive: true });
});

async function sealArgs(dir, check, before, during) {
  const out = path.join(keep(folder()), 'bundle');
  const urls = ['--pass-target', keep(await before).url, '--target', keep(await during).url];
  return { out, args: ['bundle', '--project', dir, '--check', check, '--out', out, '--json', ...urls] };
}

describe('a long file with a setup project', () => {
  let [dir, bundle] = [];
  const verify = (patch, target, flags = [], env = {}) =>
    cli(['verify', '--project', dir, '--bundle', bundle, '--patch', '-', '--target', target.url, '--json', ...flags], {
      input: patch,
      env,
      cwd: dir,
    });
  const repeated = (patch, target) => verify(patch, target, ['--repetitions', '6']);
  const faulted = ({ json }) => json.scenes.filter(({ purpose }) => purpose === 'fault').map(({ title }) => title);

  beforeAll(async () => {
    dir = keep(project({ [FILE]: SPEC, 'tests/sign-in.js': SETUP, 'playwright.config.js': CONFIG }));
    const { out, args } = await sealArgs(dir, FILE, store('/stock'), store('/v2/stock'));
    const sealed = await cli(args);
    expect(sealed.code, sealed.stderr).toBe(0);
    bundle = out;
  });

  test('only the repaired test is repeated and gets faults, and it signs in once for that', async () => {
    const target = keep(await store('/v2/stock'));
    const result = await repeated(REPAIR, target);
    expect(result.json.verdict, codes(result).join()).toBe('PASS');
    // The original and the first repetition run whole.
    expect(target.asked).toEqual({ '/session': 2, '/shelf': 12, '/v2/stock': 6 });
    expect(faulted(result).length).toBeGreaterThan(3);
    expect(faulted(result).filter((title) => !title.includes('/v2/stock'))).toEqual([]);
  });

  test('a repaired test that writes something new is followed by the whole check once more', async () => {
    const writing = SPEC.replace(
      'const stock =',
      "await request.post('/session', { data: { till: 2 } });\n  const stock =",
    );
    const target = keep(await store('/v2/stock'));
    await repeated(patchOf(writing.replace("'/stock'", "'/v2/stock'"), SPEC, FILE), target);
    expect(target.asked['/shelf']).toBe(18);
  });

  test('another test that the patch weakens gets its faults', async () => {
    const weaker = SPEC.replace("'/stock'", "'/v2/stock'").replace(
      "expect(shelf.label).toBe('shelf-4')",
      "expect(shelf.label.replace(/\\d/, '4')).toBe('shelf-4')",
    );
    const result = await repeated(patchOf(weaker, SPEC, FILE), keep(await store('/v2/stock')));
    expect(result.json.verdict).toBe('FAILED');
    expect(result.json.findings[0].message).toContain('"shelf-4"');
  });

  test('a session that one run uses up is made anew for each repetition', async () => {
    const target = keep(await store('/v2/stock', { uses: 1 }));
    const result = await repeated(REPAIR, target);
    expect(result.json.verdict, codes(result).join()).toBe('PASS');
    expect(target.asked['/session']).toBe(7);
  });

  test('a flake in a repetition that skipped the sign-in is still a flake', async () => {
    const result = await repeated(REPAIR, keep(await store('/v2/stock', { failsAt: 3 })));
    expect([result.json.verdict, ...codes(result)]).toEqual(['UNCERTAIN', 'flaky']);
  });

  test('an interrupted sealing goes on from its runs, and measures a damaged one again', async () => {
    const env = { XDG_CACHE_HOME: keep(folder()) };
    const runs = path.join(env.XDG_CACHE_HOME, 'verify-fix/runs');
    const entries = () => (fs.existsSync(runs) ? fs.readdirSync(runs).map((name) => path.join(runs, name)) : []);
    const { out, args } = await sealArgs(dir, FILE, store('/stock'), store('/v2/stock'));
    const child = spawn(process.execPath, [CLI, ...args], { env: { ...process.env, ...env }, stdio: 'ignore' });
    await expect.poll(() => entries().length, { timeout: 60_000, interval: 20 }).toBeGreaterThan(8);
    child.kill('SIGINT');
    await new Promise((resolve) => child.once('close', resolve));
    const [damaged, ...whole] = entries();
    expect(fs.readFileSync(damaged, 'latin1')).not.toMatch(/shelf|visit-/);
    fs.writeFileSync(damaged, fs.readFileSync(damaged).fill(7, 40, 44));
    const written = new Set();
    const watcher = fs.watch(runs, (event, name) => event === 'change' && written.add(path.join(runs, name)));

    const resumed = await cli(args, { env }).finally(() => watcher.close());
    expect(resumed.code, resumed.stderr).toBe(0);
    expect(resumed.stderr).toContain('Going on from the runs that an interrupted command has kept');
    expect([damaged, ...whole].filter((file) => written.has(file))).toEqual([damaged]);
    expect(entries()).toEqual([]);
    const faultsOf = (each) => JSON.parse(fs.readFileSync(path.join(each, 'baseline.json'))).faults;
    expect(faultsOf(out)).toEqual(faultsOf(bundle));
  });
});

describe.each([
  ['is left out of a faulted run', ''],
  ['runs each time, since it has a teardown', ", teardown: 'out' }, { name: 'out', testMatch: 'sign-out.js'"],
])('a setup that asserts what the test does, and %s', (_how, teardown) => {
  const asked = `const stock = await (await request.get('/stock')).json();\n  expect(stock.count).toBe(12);`;
  const spec = `${HEAD}test('stock', async ({ request }) => {\n  ${asked}\n});\n`;
  const setup = SETUP.replace(
    '  await request.storageState',
    `  ${asked.replace('.count).toBe(12', ').toEqual({ count: 12 }')}\n$&`,
  );
  const moved = (text) => text.replace("'/stock'", "'/v2/stock'");
  let grade;

  beforeAll(async () => {
    const config = CONFIG.replace("'sign-in.js'", `$&${teardown}`);
    const files = { 'tests/sign-in.js': setup, 'tests/sign-out.js': `${HEAD}test('sign out', () => {});\n` };
    const dir = keep(project({ ...files, [FILE]: spec, 'playwright.config.js': config }));
    const { out, args } = await sealArgs(dir, FILE, store('/stock'), store('/v2/stock'));
    expect((await cli(args)).code).toBe(0);
    const flags = ['--project', dir, '--bundle', out, '--patch', '-', '--repetitions', '2', '--json'];
    grade = async (patched) =>
      cli(['verify', ...flags, '--target', keep(await store('/v2/stock')).url], {
        input: patchOf(moved(setup), setup, 'tests/sign-in.js') + patchOf(moved(patched), spec, FILE),
        cwd: dir,
      });
  });

  test("does not keep faults from the test's own assertion", async () => {
    const result = await grade(spec.replace('expect(stock.count).toBe(12)', 'expect(stock.count - 12).toBe(0)'));
    expect(result.json.verdict, codes(result).join()).toBe('PASS');
  });

  test('does not catch them in the place of a test that no longer does', async () => {
    const result = await grade(spec.replace('expect(stock.count)', 'expect(Math.min(stock.count, 12))'));
    expect(result.json.verdict).toBe('FAILED');
    expect(result.json.findings[0].message).toContain('from 12 to 13 in GET /v2/stock after the setup');
  });
});

test('a page that a WebSocket feeds is broken on a replay, and waits out no limit', async () => {
  const page = (id) => `<!doctype html><p id="${id}">waiting</p><button>Weigh</button><script>
    const socket = new WebSocket(location.href.replace('http', 'ws'));
    socket.onmessage = ({ data }) => { document.querySelector('p').textContent = data; };
    document.querySelector('button').onclick = () => socket.send('weigh');
  </script>`;
  const scales = (id) => {
    const server = http.createServer((_request, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end(page(id)),
    );
    new WebSocketServer({ server }).on('connection', (socket) => {
      socket.on('error', () => {}).on('message', () => setTimeout(() => socket.send('It weighs 4 kg'), 400));
      socket.send('Ready');
    });
    return serve(server);
  };
  const spec = `${HEAD}test('weighs', async ({ page }) => {
  await page.goto('/');
  expect(await page.locator('#weight').count()).toBe(1);
  await expect(page.locator('#weight')).toHaveText('Ready');
  await page.getByRole('button').click();
  await expect(page.locator('#weight')).toHaveText('It weighs 4 kg');
});
`;
  // Waiting out one limit would fail this test.
  const config =
    'module.exports = { timeout: 900_000, expect: { timeout: 600_000 }, use: { baseURL: process.env.ENVIRONMENT_URL } };';
  const dir = keep(project({ [FILE]: spec, 'playwright.config.js': config }));
  const target = scales('reading');
  const { out, args } = await sealArgs(dir, FILE, scales('weight'), target);
  expect((await cli(args)).code).toBe(0);
  expect(fs.readFileSync(path.join(out, 'passing.har'), 'utf8')).not.toContain('It weighs');
  const flags = ['--project', dir, '--bundle', out, '--target', (await target).url, '--repetitions', '2', '--json'];
  const input = patchOf(spec.replaceAll('#weight', '#reading'), spec, FILE);
  const { json } = await cli(['verify', '--patch', '-', ...flags], { input, cwd: dir });
  const faults = json.scenes.filter(({ purpose }) => purpose === 'fault');
  expect(json.verdict).toBe('PASS');
  expect(faults.map(({ title }) => title).join()).toContain('"It weighs 4 kg" to "It weighs 5 kg"');
  expect(new Set(faults.map(({ mode, observed }) => `${mode} ${observed}`))).toEqual(new Set(['replay red']));
});
