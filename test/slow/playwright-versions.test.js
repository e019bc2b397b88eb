// Real installs of the oldest supported Playwright, a middle one and the newest, each with a real browser.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openBundle } from '../../dist/bundle/open.js';
import { findBrowser } from '../../dist/runners/playwright/browser.js';
import { TESTED_VERSIONS } from '../../dist/runners/playwright/support.js';
import { cli, run } from '../support/cli.js';
import { scratch } from '../support/io.js';
import { patchOf, serve } from '../support/shop.js';

const SPEC = `import { expect, test } from '@playwright/test';

test('the total is shown', async ({ page }) => {
  await page.goto('/');
  await expect(page.locator('#total')).toHaveText('42.00');
});
`;

async function installed(version) {
  const dir = scratch({
    'package.json': '{}\n',
    'playwright.config.ts': 'export default { expect: { timeout: 1500 } };\n',
    'a.spec.ts': SPEC,
  });
  const npm = await run('npm', ['install', '--ignore-scripts', '--no-audit', `@playwright/test@${version}`], {
    cwd: dir,
  });
  expect(npm.code, npm.stderr).toBe(0);
  return dir;
}

/** The page's script draws the total, so that only a fault on the element can change it. */
async function shop(id) {
  const page = `<p id="${id}"></p><script>document.querySelector('p').textContent = (6 * 7).toFixed(2)</script>`;
  const app = await serve(
    http.createServer((_, response) => response.setHeader('content-type', 'text/html').end(page)),
  );
  onTestFinished(app.stop);
  return app.url;
}

async function seal(dir, env) {
  const [good, target, bundle] = [await shop('total'), await shop('sum'), path.join(scratch(), 'bundle')];
  const flags = ['--check', 'a.spec.ts', '--target', target, '--pass-target', good, '--out', bundle];
  return {
    target,
    bundle,
    ...(await cli(['bundle', '--project', dir, ...flags], { env }).then(({ code, stderr }) => ({ code, stderr }))),
  };
}

test.for(TESTED_VERSIONS)(
  'on Playwright %s, an element fault is delivered and an honest repair passes',
  async (version) => {
    const dir = await installed(version);
    const doctor = await cli(['doctor', '--project', dir]);
    expect([doctor.code, doctor.stdout]).toEqual([0, expect.stringMatching(`ok +self-test .*Playwright ${version}`)]);

    const { code, stderr, bundle, target } = await seal(dir);
    expect(code, stderr).toBe(0);
    // A fault is required only once it was delivered and caught.
    expect((await openBundle(bundle)).baseline.faults.map(({ fault }) => fault.kind)).toContain('element');
    const flags = ['--bundle', bundle, '--patch', '-', '--target', target, '--repetitions', '2', '--json'];
    const input = patchOf(SPEC.replace('#total', '#sum'), SPEC, 'a.spec.ts');
    const { json } = await cli(['verify', '--project', dir, ...flags], { input });
    expect(json.verdict, JSON.stringify(json.findings)).toBe('PASS');
  },
);

test('a release that is not among the tested ones gets the whole self-test before its first run, once', async () => {
  const dir = await installed('1.45.3');
  const pages = path.join(dir, 'node_modules/playwright-core/lib/client/browserContext.js');
  const whole = fs.readFileSync(pages, 'utf8');
  const env = { XDG_CACHE_HOME: scratch(), VERIFY_FIX_BROWSER: findBrowser(dir) };
  const passes = () =>
    fs.readdirSync(env.XDG_CACHE_HOME, { recursive: true }).filter((file) => /[0-9a-f]{64}$/.test(file));

  fs.writeFileSync(pages, whole.replace('async addInitScript(script, arg) {', '$& return;'));
  expect(await seal(dir, env)).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/self-test failed .* 1\.45\.3/),
  });
  expect(passes()).toHaveLength(0);
  fs.writeFileSync(pages, whole);
  const { code, stderr } = await seal(dir, env);
  expect([code, passes().length], stderr).toEqual([0, 1]);
});

test('Playwright 1.37 is too old, says bundle and says doctor', async () => {
  const dir = await installed('1.37.1');
  const tooOld = expect.stringContaining('Playwright 1.37.1 is too old: verify-fix supports 1.40 to');
  expect(await seal(dir)).toMatchObject({ code: 3, stderr: tooOld });
  expect(await cli(['doctor', '--project', dir]).then(({ code, stdout }) => [code, stdout])).toEqual([3, tooOld]);
});
