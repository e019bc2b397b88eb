import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cli, folder } from '../support/cli.js';
import { grade, patchOf, project, serve } from '../support/shop.js';

const FILE = 'tests/receipt.spec.js';
const SPEC = `const { expect, test } = require('@playwright/test');

test('receipt', async ({ page }) => {
  await page.goto('/');
  await expect(page.locator('#state')).toHaveText('Paid in full');
});
`;

function till(id) {
  const page = `<!doctype html><main></main><script>
    setTimeout(() => { document.querySelector('main').innerHTML = '<p id="${id}">' + ['Paid', 'in', 'full'].join(' '); }, 700);
  </script>`;
  return serve(http.createServer((_request, response) => response.setHeader('content-type', 'text/html').end(page)));
}

/** Seals a project of these files, and grades the patch that follows the renamed id in one of them. */
async function gradeRepair(files, file) {
  const [dir, out] = [project(files), folder()];
  const [before, after] = [await till('state'), await till('payment')];
  onTestFinished(() => {
    for (const app of [before, after]) app.stop();
    for (const each of [dir, out]) fs.rmSync(each, { recursive: true });
  });
  const bundle = path.join(out, 'bundle');
  const urls = ['--pass-target', before.url, '--target', after.url];
  expect((await cli(['bundle', '--project', dir, '--check', FILE, '--out', bundle, ...urls])).code).toBe(0);
  return grade(dir, bundle, patchOf(files[file].replace('#state', '#payment'), files[file], file), after.url);
}

// The project's limit for a test is shorter than Playwright's for an assertion.
test('the mutants are rejected on a page that is drawn late, and under a short limit', async () => {
  const { json } = await gradeRepair({ [FILE]: SPEC }, FILE);
  expect([json.verdict, json.mutants.map(({ rejected }) => rejected)]).toEqual(['PASS', [true, true, true, true]]);
});

const CONFIG = `module.exports = {
  use: { baseURL: process.env.ENVIRONMENT_URL },
  projects: [
    { name: 'setup', testMatch: /setup/ },
    { name: 'till', testMatch: /spec/, dependencies: ['setup'], use: { storageState: 'state.json' } },
  ],
};
`;
const SETUP = `const { expect, test } = require('@playwright/test');

test('open the till', async ({ page }) => {
  await page.goto('/');
  await expect(page.locator('#state')).toHaveText('Paid in full');
  await page.context().storageState({ path: 'state.json' });
});
`;

test('a setup test that cannot be skipped without failing the next has no skip mutant', async () => {
  const spec = SPEC.replace(/ {2}await expect.*/, "  expect(page.url()).toContain('/');");
  const file = 'tests/till.setup.js';
  const { json } = await gradeRepair({ [FILE]: spec, [file]: SETUP, 'playwright.config.js': CONFIG }, file);
  expect([json.verdict, json.mutants.map(({ kind }) => kind)]).toEqual(['PASS', ['delete', 'weaken', 'catch']]);
});
