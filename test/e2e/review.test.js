import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { review } from '../../dist/index.js';
import { CLI, cli, ROOT, run } from '../support/cli.js';
import { expectApprovable } from '../support/deliberate.js';
import { freePort, isListening, shopFiles } from '../support/pull-request.js';
import { blocking, CONFIG, codes, pullRequest, ROUTES, rows, SERVER, SHOP, STOCK, TIDIED } from '../support/review.js';
import { schemaErrors } from '../support/sample-report.js';

describe('without an app', () => {
  test('a change to the app alone passes, also through the library', async () => {
    const { dir } = await pullRequest({ [SERVER]: 'throw new Error("never started");' });
    const report = await review({ project: dir, base: 'main' });
    expect(report).toMatchObject({ verdict: 'PASS', exitCode: 0, checks: [], cost: { runs: 0 } });
    expect(report.summary.reason).toMatch(/reaches no test, so nothing was started/);
    expect(schemaErrors(report)).toEqual([]);
  });

  test('a script that swallows failures is FAILED, although it reaches no test', async () => {
    const repo = await pullRequest({ 'package.json': ['playwright test', 'playwright test || true'] });
    const { code, json } = await repo.review(['--json']);
    expect([code, codes(json)]).toEqual([1, ['script-quieter']]);
  });

  test('wrong usage names its cause', async () => {
    const repo = await pullRequest({});
    const cases = [
      [['--start', 'npm start'], /--start and --url go together/],
      [['--target', 'http://127.0.0.1:1', '--base-target', 'http://127.0.0.1:1/'], /same address/],
      [['--shard', '3/2'], /I from 1 to N/],
      [['--waive', 'x'], /--waive and --reason/],
      [['--project', 'app'], /no playwright.config or checkly.config/],
    ];
    for (const [args, message] of cases) {
      expect(await repo.review(args)).toMatchObject({ code: 3, stderr: expect.stringMatching(message) });
    }
  });

  test('one approval covers one exact list, across shards, and an agent is never told of it', async () => {
    const repo = await pullRequest({
      [STOCK]: null,
      [SHOP]: ["test('an order", "test.skip('an order"],
      [CONFIG]: ['retries: 0', 'retries: 1'],
    });
    const whole = await repo.review(['--report-dir', path.join(repo.out, 'whole')]);
    const report = JSON.parse(fs.readFileSync(path.join(repo.out, 'whole/report.json')));
    expect(whole.code).toBe(2);
    expect(codes(report).sort()).toEqual(['requirement-weakened', 'test-deleted', 'test-skipped']);
    expect(report.cost.runs).toBe(0);
    expect(whole.stdout + whole.stderr).not.toMatch(/approv|waive|intended-change|amend/i);

    const shards = path.join(repo.out, 'shards');
    const shard = (n) => repo.review(['--shard', `${n}/2`, '--report-dir', path.join(shards, String(n))]);
    const merge = (...args) => cli(['review', '--json', '--merge', shards, ...args]);
    await shard(1);
    expect(await merge()).toMatchObject({ code: 3, stderr: expect.stringContaining('shard 2/2 is missing') });
    await shard(2);
    const merged = (await merge()).json;
    expect([merged.approval, merged.checks]).toEqual([report.approval, report.checks]);
    expect(schemaErrors(merged)).toEqual([]);
    expect(await merge('--approve', report.approval)).toMatchObject({ code: 0, json: { approved: true } });

    repo.edit({ [CONFIG]: ['retries: 1', 'retries: 9'] });
    const stale = await repo.review(['--json', '--approve', report.approval]);
    expect([stale.code, stale.json.approved]).toEqual([2, false]);
  });

  test('an approval never lifts a FAILED', async () => {
    const repo = await pullRequest({ [STOCK]: null, [SHOP]: ['toBe(42)', 'toBeTruthy()'] });
    const { json } = await repo.review(['--json', '--report-dir', repo.out]);
    expect(rows(json)).toEqual(['the cart has a total: reached, FAILED', 'teapots are in stock: deleted, UNCERTAIN']);
    expect(json.summary.reason).toContain('the cart has a total');
    const approved = await cli(['review', '--json', '--merge', repo.out, '--approve', json.approval]);
    expect([approved.code, codes(approved.json)]).toEqual([1, ['assertion-weakened']]);
  });

  test("the manual's stop hook and pre-push hook block a weakened test", async () => {
    const repo = await pullRequest({ [SHOP]: ['toBe(42)', 'toBeTruthy()'] });
    const manual = fs.readFileSync(path.join(ROOT, 'docs/review.md'), 'utf8');
    const [stop, push] = [...manual.matchAll(/^```sh\n(#![\s\S]*?)^```/gm)].map(([, script]) => script);
    const executable = (file, text) => fs.writeFileSync(file, text, { mode: 0o755 });
    executable(path.join(repo.out, 'verify-fix'), `#!/bin/sh\nexec "${process.execPath}" -- "${CLI}" "$@"\n`);
    const options = { cwd: repo.dir, env: { PATH: `${repo.out}:${process.env.PATH}` } };
    repo.git('init', '-q', '--bare', path.join(repo.out, 'remote'));
    repo.git('remote', 'add', 'origin', path.join(repo.out, 'remote'));
    repo.git('push', '-q', 'origin', 'main');
    expect(await run('sh', ['-c', stop], options)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Restore the stricter assertion'),
    });

    repo.commit();
    executable(path.join(repo.dir, '.git/hooks/pre-push'), push);
    expect(await run('git', ['push', 'origin', 'change'], options)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('FAILED'),
    });
    expect((await run('git', ['push', 'origin', 'main:other'], options)).code).toBe(0);
  });

  test('a spec that git is told to ignore is a deleted test', async () => {
    const repo = await pullRequest({ '.gitignore': 'stock.spec.ts\n' }, () => ({
      [CONFIG]: ["testDir: './tests',", ''],
    }));
    expect(rows((await repo.review(['--json'])).json)).toEqual(['teapots are in stock: deleted, UNCERTAIN']);
  });

  test('a spec that no longer loads is FAILED, and not a deletion to approve', async () => {
    const repo = await pullRequest({ [STOCK]: ["test('teapots", "throw new Error('oops');\ntest('teapots"] });
    const { code, json } = await repo.review(['--json']);
    expect([code, json.approval, rows(json)]).toEqual([1, undefined, ['teapots are in stock: deleted, FAILED']]);
  });
});

describe('with the apps', () => {
  test('a test answers for no branch of another test in its file', async () => {
    const repo = await pullRequest({
      [SHOP]: [
        ...['expect(cart.currency).toBe(', 'expect(cart.currency).toEqual('],
        "test('an order is placed', async ({ request }) => {",
        "test('an order is placed', async ({ request }) => {\n  if (process.argv.length === 0) await request.get('/');",
      ],
    });
    const { json } = await repo.review(['--json']);
    expect(rows(json)).toEqual(['an order is placed: reached, UNCERTAIN', 'the cart has a total: reached, PASS']);
  });

  test('a repair, a split, a move, a reworded text and a new test pass, and leave nothing behind', async () => {
    const spec = shopFiles(0)[STOCK];
    const repo = await pullRequest(
      {
        [ROUTES]: ['total:', 'sum:', 'Order placed', 'Thank you'],
        'tests/api.ts': ['cart.total', 'cart.sum'],
        [SHOP]: [
          ...["'Order placed'", "'Thank you'", '  expect(cart.currency)'],
          "});\n\ntest('the cart has a currency', async ({ request }) => {\n  const cart = await read(request, '/cart');\n  expect(cart.currency)",
        ],
        [STOCK]: null,
        'tests/store/shelf.spec.ts': spec.replace('teapots are in stock', 'the shelf is full'),
        'tests/health.spec.ts': spec
          .replace('teapots are in stock', 'it answers')
          .replace(/const.*\n.*/, "expect((await request.get('/')).status()).toBe(200);"),
      },
      () => ({
        [SERVER]: [
          'const routes',
          "if (process.env.GITHUB_TOKEN) throw new Error('It got a credential');\nrequire('node:fs').writeFileSync('built.txt', '');\nconst routes",
        ],
      }),
    );
    const status = repo.git('status', '--porcelain', '--ignored');
    const { code, json } = await repo.review(['--json'], { env: { GITHUB_TOKEN: 'not-for-the-app' } });
    expect(blocking(json)).toEqual([]);
    expect(rows(json)).toEqual([
      'it answers: new, PASS',
      'an order is placed: reached, PASS',
      'the cart has a currency: split, PASS',
      'the cart has a total: split, PASS',
      'the shelf is full: renamed, PASS',
    ]);
    expect(json.findings).toContainEqual(
      expect.objectContaining({ code: 'text-replaced', locations: [{ file: ROUTES, line: 3 }] }),
    );
    expect([code, schemaErrors(json)]).toEqual([0, []]);
    expect(repo.git('status', '--porcelain', '--ignored')).toBe(status);
    expect(await isListening(repo.port)).toBe(false);
  });

  test('each test gets its own verdict: weakened, another value, red on the base, and unable to fail', async () => {
    const repo = await pullRequest(
      {
        [ROUTES]: ['teapots: 7', 'teapots: 8'],
        [STOCK]: ['7', '8'],
        'tests/api.ts': ['cart.total', 'Math.max(Math.min(cart.total, 42), 42)'],
        [SHOP]: ['Order lost', 'Order placed'],
        'tests/idle.spec.ts':
          "import { test } from '@playwright/test';\ntest('it only looks', ({ request }) => request.get('/').catch(() => {}));\n",
      },
      () => ({ [SHOP]: ['Order placed', 'Order lost'] }),
    );
    const { code, json } = await repo.review(['--json']);
    expect(rows(json)).toEqual([
      'it only looks: new, FAILED',
      'an order is placed: reached, UNCERTAIN',
      'the cart has a total: reached, FAILED',
      'teapots are in stock: reached, UNCERTAIN',
    ]);
    expect(codes(json)).toContain('base-not-evidence');
    expect(json.findings).toContainEqual(
      expect.objectContaining({ verdict: 'UNCERTAIN', change: { from: '7', to: '8' } }),
    );
    expect(code).toBe(1);
  });

  test('the repair of a test that is red on the base is held to what its original would ask', async () => {
    const atBase = () => ({ [ROUTES]: ['total:', 'sum:', 'teapots:', 'pots:'] });
    const repo = await pullRequest(
      { [SHOP]: ['  expect(totalOf(cart)).toBe(42);\n', ''], [STOCK]: ['stock.teapots', 'stock.pots'] },
      atBase,
    );
    const { json } = await repo.review(['--json']);
    expect(rows(json)).toEqual(['the cart has a total: reached, FAILED', 'teapots are in stock: reached, UNCERTAIN']);
    expect(codes(json)).toEqual(['assertion-removed', 'base-not-evidence', 'base-not-evidence']);
  });

  test('a question about a new test can be approved', async () => {
    const spec =
      "import { expect, test } from '@playwright/test';\ntest('it is calm', async ({ request }) => {\n  await request.get('/').catch(() => {});\n  expect(process.pid).toBeGreaterThan(0);\n});\n";
    const repo = await pullRequest({ 'tests/calm.spec.ts': spec });
    const { json } = await repo.review(['--json', '--report-dir', repo.out]);
    expect(codes(json)).toEqual(['assertion-cannot-fail']);
    expect((await cli(['review', '--merge', repo.out, '--approve', json.approval])).code).toBe(0);
  });

  test('another list, object, style or count, and an element that the app drops, await approval', async () => {
    const titles = [
      'one item fewer in an answer',
      'a field of a box',
      'a style',
      'counts that each grow by one',
      'an element that is gone',
    ];
    const { approvalItems } = await expectApprovable(titles);
    const counts = approvalItems.filter(({ checks }) => checks[0].endsWith('grow by one'));
    expect(counts.map(({ message }) => message.match(/\d/g).join('=>')).sort()).toEqual(['2=>3', '3=>4']);
  });

  test('a link that leads nowhere is checked out as it is', async () => {
    const repo = await pullRequest(TIDIED);
    fs.symlinkSync('../elsewhere/notes', path.join(repo.dir, 'notes'));
    const { code, json } = await repo.review(['--json']);
    expect([code, rows(json)]).toEqual([0, ['teapots are in stock: reached, PASS']]);
  });

  test('two deployments are compared, although the config writes out the address of one', async () => {
    const repo = await pullRequest({ 'tests/api.ts': ['cart.total', 'cart.sum'] });
    const deploy = async (port, cart) => {
      const server = http.createServer((_, response) => {
        response.setHeader('content-type', 'application/json');
        response.end(JSON.stringify({ ...cart, currency: 'EUR' }));
      });
      onTestFinished(() => server.close());
      await once(server.listen(port, '127.0.0.1'), 'listening');
      return `http://127.0.0.1:${server.address().port}`;
    };
    const targets = ['--base-target', await deploy(repo.port, { total: 42 }), '--target', await deploy(0, { sum: 42 })];
    const { code, json } = await repo.review(['--json', ...targets]);
    expect([code, blocking(json), rows(json)]).toEqual([0, [], ['the cart has a total: reached, PASS']]);
  });

  test('a server that is already running is never graded', async () => {
    const repo = await pullRequest(TIDIED);
    const server = http.createServer((_, response) => response.end('{"teapots":7}')).listen(repo.port, '127.0.0.1');
    onTestFinished(() => server.close());
    const { code, json } = await repo.review(['--json']);
    expect([code, json.cost.runs]).toEqual([2, 0]);
    expect(json.summary.reason).toContain(`127.0.0.1:${repo.port} is already in use`);
  });

  test("a second server is started too, and the end of a failed build's log is shown", async () => {
    const other = await freePort();
    const repo = await pullRequest(
      { ...TIDIED, 'app/second.cjs': 'console.error("Cannot resolve ./basket"); process.exit(1);' },
      () => ({
        'app/second.cjs': "require('./server.cjs');",
        [CONFIG]: [
          'webServer: {',
          `webServer: [{ command: 'node app/second.cjs ${other}', port: ${other} }, {`,
          'true },',
          'true }],',
        ],
      }),
    );
    const { code, json } = await repo.review(['--json']);
    expect([code, codes(json), json.approval]).toEqual([2, ['app-not-started'], undefined]);
    expect(json.summary.reason).toMatch(/head's app did not start.*Cannot resolve \.\/basket/s);
    expect([await isListening(repo.port), await isListening(other)]).toEqual([false, false]);
  });

  test('Ctrl-C ends the app and removes the checkouts', async () => {
    const repo = await pullRequest(TIDIED);
    const args = [CLI, 'review', '--base', 'main', '--isolation', 'process'];
    const child = spawn(process.execPath, args, {
      cwd: repo.dir,
      env: { ...process.env, TMPDIR: repo.out },
      stdio: 'ignore',
    });
    await vi.waitUntil(() => isListening(repo.port), { timeout: 120_000 });
    child.kill('SIGINT');
    expect((await once(child, 'exit'))[0]).toBe(130);
    await vi.waitUntil(async () => !(await isListening(repo.port)));
    expect(fs.readdirSync(repo.out)).toEqual([]);
  });
});
