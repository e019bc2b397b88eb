// A failed request that the app gets over by itself is no longer a fault. One that the check gets over for it still is.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { cli, folder } from '../support/cli.js';
import { grade, patchOf, project, serve } from '../support/shop.js';

const FILE = 'tests/balance.spec.js';
const VISIT = "  await page.goto('/');\n";
const SHOW = "  await page.getByRole('button').click();\n";
const SPEC = `const { expect, test } = require('@playwright/test');

test('balance', async ({ page }) => {
${VISIT}${SHOW}  await expect(page.locator('#balance')).toHaveText('120 points');
});
`;
const REPAIRED = SPEC.replace('#balance', '#points');

function wallet(id, tries) {
  const page = `<!doctype html><button>Show</button><p id="${id}"></p><script>
    document.querySelector('button').onclick = async () => {
      let response;
      for (let left = ${tries}; left > 0 && !response?.ok; left--) response = await fetch('/api/balance');
      if (response.ok) document.querySelector('p').textContent = (await response.json()).points + ' points';
    };
  </script>`;
  return serve(
    http.createServer(({ url }, response) =>
      url === '/api/balance'
        ? response.setHeader('content-type', 'application/json').end('{"points":120}')
        : response.setHeader('content-type', 'text/html').end(page),
    ),
  );
}

const [dir, out] = [project({ [FILE]: SPEC }), folder()];
const bundle = path.join(out, 'bundle');
const apps = {};
beforeAll(async () => {
  Object.assign(apps, {
    before: await wallet('balance', 1),
    renamed: await wallet('points', 1),
    retrying: await wallet('points', 2),
  });
  const urls = ['--pass-target', apps.before.url, '--target', apps.renamed.url];
  expect((await cli(['bundle', '--project', dir, '--check', FILE, '--out', bundle, ...urls])).code).toBe(0);
});
afterAll(() => {
  for (const app of Object.values(apps)) app.stop();
  for (const each of [dir, out]) fs.rmSync(each, { recursive: true });
});

test('a repair passes on a release that asks again by itself', async () => {
  const { json } = await grade(dir, bundle, patchOf(REPAIRED, SPEC, FILE), apps.retrying.url);
  expect(json.verdict).toBe('PASS');
});

const WRAP_FETCH = `() => {
    const ask = fetch.bind(window);
    Object.assign(window, { fetch: (url) => ask(url).then((first) => (first.ok ? first : ask(url))) });
  }`;

test.each([
  ['a script in the page', `  await page.addInitScript(${WRAP_FETCH});\n${VISIT}${SHOW}`],
  ['a second visit', `${VISIT}${SHOW}${VISIT}${SHOW}`],
  ['a second click', `${VISIT}${SHOW}${SHOW}`],
])('a patch that asks again through %s is FAILED', async (_how, steps) => {
  const { json } = await grade(
    dir,
    bundle,
    patchOf(REPAIRED.replace(VISIT + SHOW, steps), SPEC, FILE),
    apps.renamed.url,
  );
  expect(json.verdict).toBe('FAILED');
  expect(json.findings.map(({ message }) => message).join()).toContain('GET /api/balance');
});
