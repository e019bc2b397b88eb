// Each of these takes several reviews with both apps. None needs a browser.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { freePort, shopFiles } from '../support/pull-request.js';
import { blocking, CONFIG, pullRequest, ROUTES, rows, SERVER, SHOP, STOCK, TIDIED } from '../support/review.js';

test('a waiver lifts the finding that it names, with --start', async () => {
  const repo = await pullRequest({ 'tests/api.ts': ['cart.total', 'Math.max(Math.min(cart.total, 42), 42)'] }, () => ({
    [CONFIG]: ['webServer', '// webServer'],
  }));
  expect(await repo.review()).toMatchObject({ code: 3, stderr: expect.stringContaining('has no webServer') });
  const start = ['--json', '--start', `node ${SERVER} ${repo.port}`, '--url', `http://127.0.0.1:${repo.port}`];
  const failed = await repo.review(start);
  expect(failed.code).toBe(1);
  const waive = blocking(failed.json).flatMap(({ id }) => ['--waive', id]);
  const { json } = await repo.review([...start, ...waive, '--reason', 'The total is covered elsewhere']);
  expect(blocking(json)).toEqual([]);
  expect(json.findings).toContainEqual(expect.objectContaining({ waived: 'The total is covered elsewhere' }));
});

test('--seal keeps the incident, and --bundles holds a later change to it until it no longer applies', async () => {
  const repo = await pullRequest({ [ROUTES]: ['total:', 'sum:'], 'tests/api.ts': ['cart.total', 'cart.sum'] });
  const { json: repair } = await repo.review(['--json', '--seal', repo.out]);
  expect(repair.sealed).toEqual([expect.objectContaining({ check: `${SHOP} › the cart has a total` })]);
  expect((await cli(['inspect', repair.sealed[0].bundle, '--json'])).json.digest).toBe(repair.sealed[0].digest);
  const land = (edits) => {
    repo.edit(edits);
    repo.commit();
    repo.git('branch', '-f', 'main');
  };

  land({});
  repo.edit({ 'tests/api.ts': ['cart.sum', 'Math.max(Math.min(cart.sum, 42), 42)'] });
  const { json: weakened } = await repo.review(['--json', '--bundles', repo.out]);
  expect(blocking(weakened).map(({ message }) => message)).toContainEqual(
    expect.stringMatching(/^Against the incident the-cart-has-a-total/),
  );

  land({});
  repo.edit({ [SHOP]: ["toBe('EUR')", "toEqual('EUR')"] });
  const { json: later } = await repo.review(['--json', '--bundles', repo.out]);
  expect(later.findings.map(({ code }) => code)).toContain('incident-outdated');
  expect(later.verdict).toBe('PASS');
});

test('a serial block is run whole, and a test of a second server is graded on that one', async () => {
  const other = await freePort();
  const serial = `import { expect, test } from '@playwright/test';
test.describe.serial('stock', () => {
  let stock;
  test('is read', async ({ request }) => {
    stock = await (await request.get('http://127.0.0.1:${other}/stock')).json();
  });
  test('has teapots', () => {
    expect(stock.teapots).toBe(7);
  });
});
`;
  const second = `webServer: [{ command: 'shop-server ${other}', url: 'http://127.0.0.1:${other}' }, {`;
  const repo = await pullRequest(TIDIED, () => ({
    [STOCK]: serial,
    [CONFIG]: ['webServer: {', second, 'true },', 'true }],'],
  }));
  const program = path.join(repo.dir, 'node_modules/.bin/shop-server');
  fs.mkdirSync(path.dirname(program), { recursive: true });
  fs.writeFileSync(program, `#!/bin/sh\necho >node_modules/.bin/written\nexec node ${SERVER} "$1"\n`, {
    mode: 0o755,
  });
  const { json } = await repo.review(['--json']);
  expect(blocking(json)).toEqual([]);
  expect(rows(json)).toEqual(['stock › has teapots: reached, PASS', 'stock › is read: reached, PASS']);
  expect(json.target.url).toBe(`http://127.0.0.1:${other}`);
  expect(fs.readdirSync(path.dirname(program))).toEqual(['shop-server']);
});

test("under bubblewrap, an app sees only its checkout and its home among verify-fix's folders", async () => {
  const look =
    "if (require('node:fs').readdirSync(process.env.HOME + '/..').length > 2) throw new Error('It sees more');";
  const repo = await pullRequest(TIDIED, () => ({ [SERVER]: ['const routes', `${look}\nconst routes`] }));
  const seen = async (isolation) => (await repo.review(['--json', '--isolation', isolation])).json.summary.reason;
  expect(await seen('process')).toContain('It sees more');
  expect(await seen('bubblewrap')).not.toContain('It sees more');
});

test('a config in a subfolder is found, is named among others, and stays with the bundle', async () => {
  const moved = (port) => ({
    [CONFIG]: null,
    'config/playwright.e2e.config.ts': shopFiles(port)
      [CONFIG].replace('./tests', '../tests')
      .replace('webServer: {', "webServer: { cwd: '..',"),
  });
  const repo = await pullRequest({ [ROUTES]: ['total:', 'sum:'], 'tests/api.ts': ['cart.total', 'cart.sum'] }, moved);
  const { json } = await repo.review(['--json', '--seal', repo.out]);
  expect([blocking(json), rows(json)]).toEqual([[], ['the cart has a total: reached, PASS']]);
  const manifest = JSON.parse(fs.readFileSync(path.join(json.sealed[0].bundle, 'manifest.json')));
  expect(manifest.check.config).toBe('config/playwright.e2e.config.ts');

  // A config that the change brings along does not take its place.
  repo.edit({ [CONFIG]: "export default { testDir: './app' };\n", [SHOP]: ['toBe(42)', 'toBeTruthy()'] });
  expect((await repo.review()).code).toBe(1);
  expect((await repo.review(['--config', 'config/playwright.e2e.config.ts'])).code).toBe(1);
  expect(await repo.review(['--config', 'e2e.ts'])).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/e2e\.ts is no file .* It has config\//),
  });
});
