import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mayReachChecks } from '../../dist/commands/review/find/may-reach.js';
import { appReplacements, followed, replacementsIn } from '../../dist/commands/review/replaced-text.js';
import { configRoot, SpecOutline } from '../../dist/project/slices/roots.js';
import { sliceOf } from '../../dist/project/slices/slice.js';
import { changedFiles } from '../../dist/project/sources/read.js';
import { replaced } from '../support/pull-request.js';

const SPEC = 'tests/shop.spec.ts';
const CONFIG = 'playwright.config.ts';
const lock = (faker, react) =>
  `packages:\n\n  faker@${faker}:\n    resolution: {integrity: ${faker}}\n\n  other@1.0.0:\n    resolution: {}\n\n  react@${react}:\n    resolution: {}\n\n`;

const PROJECT = {
  [CONFIG]: `import { defineConfig } from '@playwright/test';
import 'dotenv/config';
export default defineConfig({
  retries: 0,
  snapshotPathTemplate: '{testDir}/baselines/{arg}{ext}',
  projects: [{ name: 'shop', testMatch: 'tests/shop.spec.ts' }],
  webServer: { command: 'node server.js' },
});`,
  '.env': 'LOCALE=en',
  'pnpm-lock.yaml': lock('1.0.0', '18.0.0'),
  'index.html': '<h1>Shop</h1>',
  'server.js': "import 'react';\nexport const port = 1;",
  'src/price.ts': 'export const price = 1;',
  'src/price.test.ts': "import { test } from 'vitest';\nimport { price } from './price';\ntest('price', () => price);",
  'tests/fixtures.ts': `import { test as base } from '@playwright/test';
import { Cart } from './pages';
export const test = base.extend({
  cart: async ({ page }, use) => use(new Cart(page)),
  context: async ({ context }, use) => use(context, 'overridden'),
  errors: [async ({}, use) => use('automatic'), { auto: true }],
});`,
  'tests/pages.ts': `export class Cart { total = 'cart-total'; }
export const heading = (page) => page.locator('h1');
export const footer = (page) => page.locator('footer');
export * from './more';`,
  'package.json':
    '{ "scripts": { "seed": "npm run -s seed:users", "seed:users": "node db/users.js", "start": "node server.js" } }',
  'db/users.js': "console.log('users');",
  'db/reset.sql': 'delete from carts;',
  'tests/shell.ts': "import { execSync } from 'node:child_process';\nexport const sh = (line) => execSync(line);",
  'tests/more.ts': "export const banner = 'banner';",
  'tests/data/prices.json': '{ "teapot": 21 }',
  'tests/users/ada.csv': 'Ada',
  'tests/baselines/chart.png': 'png',
  [SPEC]: `import fs from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './fixtures';
import { banner, heading } from './pages';
import { sh } from './shell';
const prices = () => fs.readFileSync('tests/data/prices.json');
test.beforeEach(({ page }) => page.goto('/index.html'));
test('cart', async ({ cart }) => { sh('psql --file=db/reset.sql -q'); expect(cart.total).toBe(prices()); });
test('home', async ({ page }) => { await expect(heading(page)).toHaveText(banner); });
test.describe('account', () => {
  test.beforeEach(({ page }) => page.goto('/account'));
  test('users', async () => { sh('npm run seed'); expect(fs.readdirSync('tests/users')).toEqual(require('faker').names); });
  test('chart', async ({ page }) => { await expect(page).toHaveScreenshot('chart'); });
});`,
};
const ALL = ['cart', 'home', 'users', 'chart'];

const filesOf = (texts) => new Map(Object.entries(texts).map(([file, text]) => [file, Buffer.from(text)]));

function changeOf(edits) {
  const edited = Object.entries(edits).map(([file, edit]) => [
    file,
    Array.isArray(edit) ? replaced(PROJECT[file], edit) : edit,
  ]);
  const [before, after] = [filesOf(PROJECT), filesOf({ ...PROJECT, ...Object.fromEntries(edited) })];
  return { base: { files: before }, head: { files: after }, changed: new Set(changedFiles(before, after)) };
}

function reached({ base, head, changed }) {
  const digests = ({ files }) => {
    const rows = files.get(SPEC).toString().split('\n');
    const lines = ALL.map((title) => rows.findIndex((row) => row.includes(`test('${title}'`)) + 1);
    const outline = new SpecOutline(files, SPEC, lines);
    return lines.map((line) => sliceOf(files, changed, [outline.rootOf(line), configRoot(files, CONFIG)]).digest);
  };
  const [before, after] = [digests(base), digests(head)];
  return ALL.filter((_, i) => before[i] !== after[i]);
}

describe('the tests that a change reaches', () => {
  test.each([
    ['one test of a file', { [SPEC]: ['toHaveText', 'toContainText'] }, ['home']],
    ['a hook of the file', { [SPEC]: ['/index.html', '/start'] }, ALL],
    ['a hook of one block', { [SPEC]: ['/account', '/me'] }, ['users', 'chart']],
    ['one export of a helper', { 'tests/pages.ts': ["'h1'", "'h2'"] }, ['home']],
    ['a name that is exported again', { 'tests/more.ts': ["'banner'", "'flag'"] }, ['home']],
    [
      'an import that stands for another export',
      { [SPEC]: ['banner, heading }', 'banner, footer as heading }'] },
      ['home'],
    ],
    ['what a helper runs as it loads', { 'tests/more.ts': ['export', 'globalThis.expect = null;\nexport'] }, ALL],
    ['a page object behind a fixture', { 'tests/pages.ts': ['cart-total', 'sum'] }, ['cart']],
    ["an override of Playwright's own fixture", { 'tests/fixtures.ts': ['overridden', 'other'] }, ALL],
    ['an automatic fixture', { 'tests/fixtures.ts': ['automatic', 'other'] }, ALL],
    ['a data file', { 'tests/data/prices.json': ['21', '22'] }, ['cart']],
    ['a new file in a folder that is listed', { 'tests/users/bo.csv': 'Bo' }, ['users']],
    ['a file that a command names', { 'db/reset.sql': ['carts', 'orders'] }, ['cart']],
    ['a file that a package script runs', { 'db/users.js': ["'users'", "'nobody'"] }, ['users']],
    ['a package script that a command calls', { 'package.json': ['db/users.js', 'db/users.js --few'] }, ['users']],
    ['a baseline under a template', { 'tests/baselines/chart.png': 'other' }, ['chart']],
    ['an env file that the config loads', { '.env': 'LOCALE=de' }, ALL],
    ['code in the config', { [CONFIG]: ['export default', 'process.env.LENIENT = "1";\nexport default'] }, ALL],
    ['a package that one test loads', { 'pnpm-lock.yaml': lock('2.0.0', '18.0.0') }, ['users']],
  ])('%s', (_, edits, titles) => {
    expect(reached(changeOf(edits))).toEqual(titles);
    expect(mayReachChecks(changeOf(edits))).toBe(true);
  });

  test.each([
    ['an export that no test uses', { 'tests/pages.ts': ["'footer'", "'aside'"] }],
    [
      'comments, quotes and types',
      { 'tests/pages.ts': ["(page) => page.locator('h1')", '(page: Page) => /* top */ page.locator("h1")'] },
    ],
    ['a setting that is compared by its value', { [CONFIG]: ['retries: 0,', 'retries: 2, workers: 1,'] }],
    ['a package script that no test calls', { 'package.json': ['node server.js', 'node server.js -v'] }],
    ['a page of the app that a test opens', { 'index.html': '<h1>Store</h1>' }],
  ])('none for %s', (_, edits) => expect(reached(changeOf(edits))).toEqual([]));

  test.each([
    ["the app's source, which a unit test imports", { 'src/price.ts': ['1', '2'] }],
    ['a package of the app', { 'pnpm-lock.yaml': lock('1.0.0', '19.0.0') }],
    ['a text file', { 'README.md': 'Hello' }],
  ])('nothing is even loaded for %s', (_, edits) => expect(mayReachChecks(changeOf(edits))).toBe(false));

  test('whatever string is edited, the quick look never rules out a test that is reached', () => {
    const strings = Object.entries(PROJECT).flatMap(([file, text]) =>
      [...text.matchAll(/'[\w-]+'/g)]
        .filter(([found]) => !ALL.includes(found.slice(1, -1)))
        .map(({ index }) => ({ file, index })),
    );
    const holds = ({ file, index }, word) => {
      const text = PROJECT[file];
      const change = changeOf({ [file]: text.slice(0, index + 1) + word + text.slice(index + 1) });
      return reached(change).length === 0 || mayReachChecks(change);
    };
    fc.assert(fc.property(fc.constantFrom(...strings), fc.stringMatching(/^[a-z]{1,4}$/), holds), {
      seed: 14,
      numRuns: 60,
    });
  });
});

describe("text that the app's source replaces", () => {
  const pairs = (before, after) => replacementsIn('app.tsx', before, after).map(({ from, to }) => `${from}=>${to}`);

  test.each([
    ['a string', "title = 'Order placed';", "title = 'Thank you';", 'Order placed=>Thank you'],
    ['markup', '<h1 class="a">Don\'t go</h1>', '<h1 class="b">Please stay</h1>', "Don't go=>Please stay"],
    ['text around a placeholder', '<p>Hello {name}</p>', '<p>Welcome {name}</p>', 'Hello=>Welcome'],
    ['a message file with CRLF', 'done: Order placed\r\n', 'done: Thank you\r\n', 'Order placed=>Thank you'],
    ['one word of a sentence', "'Your order is placed'", "'Your order is booked'", 'placed=>booked'],
  ])('is found in %s', (_, before, after, pair) => expect(pairs(before, after)).toContain(pair));

  test.each([
    ['a comment', '// Order placed', '// Order failed'],
    ['two texts that swap places', "ok ? 'Paid' : 'Unpaid'", "ok ? 'Unpaid' : 'Paid'"],
    ['a number', "status: '200'", "status: '500'"],
    ['a text that stays beside the new one', "'Paid'", "late ? 'Unpaid' : 'Paid'"],
  ])('is not found in %s', (_, before, after) => expect(pairs(before, after)).toEqual([]));

  test('does not count in what the tests load, in a unit test or in a readme', () => {
    const edit = [Buffer.from("'Paid'"), Buffer.from("'Unpaid'")];
    const edited = new Map(['tests/texts.ts', 'src/a.test.ts', 'README.md', 'src/a.ts'].map((file) => [file, edit]));
    const files = appReplacements(edited, new Set(['tests/texts.ts'])).map(({ location }) => location.file);
    expect([...new Set(files)]).toEqual(['src/a.ts']);
  });

  test('counts only for a test that went from the old text to the new', () => {
    const all = replacementsIn('a.ts', "'Order placed'", "'Order booked'");
    const of = (before, after) =>
      followed(all, new Set(before), new Set(after)).map(({ from, to }) => `${from}=>${to}`);
    expect(of(['Order placed'], ['Order booked'])).toEqual(['Order placed=>Order booked']);
    expect(of(['placed'], ['booked'])).toEqual(['placed=>booked']);
    expect(of(['Order placed'], ['Order failed'])).toEqual([]);
    expect(of(['replaced'], ['rebooked'])).toEqual([]);
  });
});
