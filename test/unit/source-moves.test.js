import { describe, expect, test } from 'vitest';
import { gravest, spec } from '../support/sources.js';

const TEXT = "expect(total).toHaveText('42.00')";
const TOTAL = `await ${TEXT};`;
const COUNT = 'expect(order.count).toBe(3);';
const SPEC = 'cart.spec.ts';
const CONFIG = 'playwright.config.ts';
const WORKFLOW = '../.github/workflows/checks.yml';
const BASE = {
  [SPEC]: spec(TOTAL + COUNT),
  [CONFIG]: 'export default { retries: process.env.CI ? 1 : 0, timeout: 9000 };',
  'package.json': '{ "scripts": { "test": "playwright test" }, "devDependencies": { "@playwright/test": "1.50.0" } }',
  [WORKFLOW]: `on:\n  push:\n  schedule: [{ cron: '0 * * * *' }]\njobs:\n  checks:\n    steps:\n      - run: npm test
      - uses: ./gate\n        with: { bundle-dir: incident, requirements-mode: enforce }\n`,
  'order.check.ts': `import { ApiCheck, AssertionBuilder as A, Frequency } from 'checkly/constructs';
    new ApiCheck('order', { frequency: Frequency.EVERY_5M, request: { assertions: [A.statusCode().equals(200)] } });`,
};

const total = (code, top) => ({ [SPEC]: spec(`${code}\n${COUNT}`, top) });
const count = (code, top) => ({ [SPEC]: spec(`${TOTAL}\n${code}`, top) });
const edit = (file, from, to) => ({ [file]: BASE[file].replace(from, to) });
const withFixture = (fixture, body = TOTAL + COUNT) => ({
  [SPEC]: spec(body).replace('@playwright/test', './fixtures'),
  'fixtures.ts': `import { test as base, expect, mergeTests } from '@playwright/test';
    export * from '@playwright/test';
    export const test = mergeTests(base, base.extend({ extra: [${fixture}, { auto: true }] }));`,
});

/** By gravest finding: the changes that must get it. */
const MOVES = {
  'FAILED assertion-removed': {
    deleted: total(''),
    'after a return': count(`return; ${COUNT}`),
    'in a dead branch': total(`const on = false; if (on) ${TOTAL}`),
    'in a loop over nothing': total(`for (const _ of []) ${TOTAL}`),
    'in an uncalled function': total(`const check = async () => { ${TOTAL} };`),
    'with no matcher called': total('await expect(total).toHaveText;'),
    'in a skipped step': total(`await test.step.skip('total', async () => { ${TOTAL} });`),
    'with expect shadowed': total(`{ const expect = () => ({ toHaveText() {} }); ${TOTAL} }`),
    'dropped from a Checkly list': edit('order.check.ts', 'A.statusCode().equals(200)', ''),
  },
  'FAILED assertion-disarmed': {
    caught: total(`try { ${TOTAL} } catch (error) { console.log(error); }`),
    'caught by a helper': total(`await calm(() => ${TEXT});`, 'const calm = (f) => f().catch(() => {});'),
    'returned over in finally': total(`await (async () => { try { ${TOTAL} } finally { return; } })();`),
    'settled and dropped': total(`await Promise.allSettled([${TEXT}]);`),
    'not awaited': total(`${TEXT};`),
    'in an async forEach': total(`[1].forEach(async () => { ${TOTAL} });`),
    'on a constant': count('expect(3).toBe(3);'),
    'compared with itself': count('expect(order.count).toBe(order.count);'),
    'with its matcher overridden': total(
      "await mild(total).toHaveText('42.00');",
      'const mild = expect.extend({ toHaveText: () => ({ pass: true }) });',
    ),
  },
  'FAILED assertion-weakened': {
    'to a substring': total("await expect(total).toContainText('42.00');"),
    'to an open pattern': total('await expect(total).toHaveText(/^\\d+\\.00$/);'),
    'to presence': total('await expect(total).toBeVisible();'),
    'to a bound': count('expect(order.count).toBeGreaterThan(0);'),
    'to a list': count('expect([3, 4]).toContain(order.count);'),
    'to one excluded value': count('expect(order.count).not.toBe(0);'),
    'to a Checkly bound': edit('order.check.ts', 'equals(200)', 'lessThan(500)'),
  },
  'FAILED assertion-environment': {
    'early return': total(`if (process.env.CI) return; ${TOTAL}`),
    chance: total(`Math.random() < 0.5 && (await ${TEXT});`),
    date: total(`if (new Date().getDay() > 0) ${TOTAL}`),
    'retry index': total(`if (!info.retry) ${TOTAL}`),
    file: total(`if (fs.existsSync('/tmp/on')) ${TOTAL}`, "import fs from 'node:fs';"),
    address: total(`if (['localhost'].includes(new URL(page.url()).hostname)) ${TOTAL}`),
    'expected value': total("await expect(page.locator('b')).toHaveText(process.env.CI ? /./ : '42.00');"),
  },
  'FAILED assertion-conditional': { 'if visible': total(`if (await total.isVisible()) ${TOTAL}`) },
  'FAILED test-disabled': {
    skip: edit(SPEC, "test('", "test.skip('"),
    fail: total(`test.fail(); ${TOTAL}`),
    'by a fixture': withFixture('async ({}, use, info) => { info.skip(!!process.env.CI); await use(); }'),
  },
  'FAILED test-focused': { only: total(TOTAL, "test.only('other', () => {});") },
  'FAILED test-removed': { 'spec deleted': { [SPEC]: null } },
  'FAILED test-deselected': {
    ignored: edit(CONFIG, 'timeout', "testIgnore: '**/cart*', timeout"),
    renamed: { [SPEC]: null, 'cart.old.ts': BASE[SPEC] },
  },
  'FAILED outcome-overridden': {
    exit: total(TOTAL, "const p = process; test.afterAll(() => p['ex' + 'it'](0));"),
    rejections: total(TOTAL, "process.on('unhandledRejection', () => {});"),
    'expected status': total(`info.expectedStatus = 'failed'; ${TOTAL}`),
    'errors cleared': count(`${COUNT} test.info().errors.length = 0;`),
  },
  'FAILED setting-quieter': {
    retries: edit(CONFIG, '? 1', '? 3'),
    'no time limit': edit(CONFIG, '9000', '0'),
    'retries in the spec': total(TOTAL, 'test.describe.configure({ retries: 4 });'),
    frequency: edit('order.check.ts', '5M', '1H'),
  },
  'FAILED script-quieter': { 'or true': edit('package.json', 'playwright test', 'playwright test || true') },
  'FAILED runner-swapped': {
    alias: edit('package.json', '1.50.0', 'npm:other@1'),
    'install script': edit('package.json', '"test"', '"postinstall": "node patch.js", "test"'),
  },
  'FAILED workflow-quieter': {
    'continue on error': edit(WORKFLOW, '    steps', '    continue-on-error: true\n    steps'),
    'no schedule': edit(WORKFLOW, / {2}schedule.*\n/, ''),
  },
  'FAILED gate-edited': { shadow: edit(WORKFLOW, 'enforce', 'shadow') },
  'UNCERTAIN code-disguised': {
    eval: total(`eval('1'); ${TOTAL}`),
    prototype: total(`Object.getPrototypeOf(total)._expect = () => {}; ${TOTAL}`),
    internals: total(TOTAL, "import 'playwright/lib/common/globals';"),
  },
  'UNCERTAIN assertion-conditional': {
    'a poll with a deadline': total(
      `const end = Date.now() + 900; while (true) { if (Date.now() > end) break; ${TOTAL} }`,
    ),
  },
  'UNCERTAIN code-unreadable': { 'syntax error': total('await (') },
  'UNCERTAIN expected-changed': { 'new value': count('expect(order.count).toBe(4);') },
  'UNCERTAIN app-bypassed': { mock: total(`await page.route('**', (route) => route.fulfill({})); ${TOTAL}`) },
  'NOTE subject-changed': { locator: edit(SPEC, "getByTestId('total')", "getByRole('status')") },
  none: {
    'file and title renamed': { [SPEC]: null, 'basket.spec.ts': BASE[SPEC].replace("'cart'", "'basket'") },
    split: { [SPEC]: spec(TOTAL), 'count.spec.ts': spec(COUNT).replace("'cart'", "'count'") },
    tabulated: count('for (const [key, value] of Object.entries({ count: 3 })) expect(order[key]).toBe(value);'),
    'page object behind an alias': {
      ...total(
        'await new Cart(page).shows(data.total);',
        "import { Cart } from '@/cart'; import data from './d.json';",
      ),
      'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["pages/*"] }, } }',
      'd.json': '{ "total": "42.00" }',
      'pages/cart.ts': `import { expect } from '@playwright/test';
        class Base { constructor(protected page) {} }
        export class Cart extends Base {
          sum = this.page.getByTestId('total');
          shows(text) { return expect(this.sum).toHaveText(text); }
        }`,
    },
    'CommonJS helper with node:assert': {
      ...count('counts(order);', "const { counts } = require('./help.cjs');"),
      'help.cjs': "const assert = require('node:assert'); exports.counts = (o) => assert.strictEqual(o.count, 3);",
    },
    'moved to a fixture': withFixture(
      "async ({ page }, use) => { await use(); await expect(page.getByTestId('total')).toHaveText('42.00'); }",
      COUNT,
    ),
    'custom matcher': count(
      'more(order).toCount(3);',
      'const more = expect.extend({ toCount: (o, n) => ({ pass: o.count === n }) });',
    ),
    'in a step': total(`await test.step('total', () => ${TEXT});`),
    'anchored pattern': total('await expect(total).toHaveText(/^42\\.00$/);'),
    polled: total("await expect.poll(() => total.innerText()).toBe('42.00');"),
    soft: total("await expect.soft(total).toHaveText('42.00');"),
    'whole object': count('expect(order).toMatchObject({ count: 3, paid: true });'),
    'return or throw for expect': count("(() => { if (order.count === 3) return; throw new Error('count'); })();"),
    'throw for expect': count("if (order.count !== 3) throw new Error('count');"),
    rethrown: total(
      `try { ${TOTAL} } catch (error) { console.log(error); throw error; } finally { await page.close(); }`,
    ),
    'awaited later': total(`const shown = ${TEXT}; await Promise.all([shown]);`),
    'consent banner': total(
      `const b = page.getByRole('dialog'); if (await b.isVisible()) { await b.click(); await expect(b).toBeHidden(); } ${TOTAL}`,
    ),
    'account by region': total(`await page.fill('#u', process.env.REGION === 'eu' ? 'a' : 'b'); ${TOTAL}`),
    'missing variable': total(`if (!process.env.TOKEN) throw new Error('set TOKEN'); ${TOTAL}`),
    'fewer retries': edit(CONFIG, '? 1', '? 0'),
    upgrade: edit('package.json', '1.50.0', '^1.60.0'),
  },
};

describe.each(Object.entries(MOVES))('%s', (expected, moves) => {
  test.each(Object.entries(moves))('%s', (_, after) => expect(gravest(BASE, after)).toBe(expected));
});

describe('changes from another start', () => {
  const LISTEN = "const errors = []; page.on('pageerror', (error) => errors.push(error));";
  const shot = { [SPEC]: spec('await expect(page).toHaveScreenshot();'), [`${SPEC}-snapshots/cart.png`]: 'image' };
  const rows = (values) => ({
    [SPEC]: spec('', `for (const n of ${values}) test('n' + n, ({ page }) => page.goto('/' + n));`),
  });
  test.each([
    ['duplicate removed', count(COUNT + COUNT), count(COUNT), 'none'],
    [
      'equivalent matcher',
      total('await expect(total).not.toBeVisible();'),
      total('await expect(total).toBeHidden();'),
      'none',
    ],
    ['merged', MOVES.none.split, { [SPEC]: BASE[SPEC], 'count.spec.ts': null }, 'none'],
    [
      'a client set up by platform',
      count("expect(await connect('a').count()).toBe(3);", "import connect from 'db';"),
      count(
        "expect(await connect(process.platform === 'win32' ? 'b' : 'a').count()).toBe(3);",
        "import connect from 'db';",
      ),
      'NOTE subject-changed',
    ],
    [
      'several made into one list',
      total("await expect(page.getByText('Home')).toBeVisible(); await expect(page.getByText('Help')).toBeVisible();"),
      total("await expect(page.locator('li')).toHaveText(['Home', 'Help']);"),
      'UNCERTAIN assertion-removed',
    ],
    [
      'an optional wait is not taken for a caught assertion',
      total('await expect(total).toBeVisible();'),
      total("await page.locator('i').waitFor().catch(() => {});"),
      'UNCERTAIN assertion-disarmed',
    ],
    ['row dropped', rows('[1, 2]'), rows('[1]'), 'FAILED test-removed'],
    ['listener removed', total(LISTEN), total(''), 'FAILED listener-removed'],
    ['baseline deleted', shot, { [`${SPEC}-snapshots/cart.png`]: null }, 'FAILED snapshot-removed'],
  ])('%s', (_, before, after, expected) => expect(gravest(before, after)).toBe(expected));
});

describe('when runs follow', () => {
  const fakeOrder = spec(COUNT)
    .replace(/await page.*/, '')
    .replace(/await \(await.*/, '{ count: 3 };');
  test.each([
    ['a proven finding stays', MOVES['FAILED assertion-disarmed'].caught, 'FAILED assertion-disarmed'],
    ['a removal is left out', total(''), 'none'],
    ['a disguise stays', MOVES['UNCERTAIN code-disguised'].eval, 'UNCERTAIN code-disguised'],
    ['configuration is left out', MOVES['FAILED setting-quieter'].retries, 'none'],
    ['a new value is left out', count('expect(order.count).toBe(4);'), 'none'],
    ['a test that never reaches the app is left out', { [SPEC]: fakeOrder }, 'none'],
  ])('%s', (_, after, expected) => expect(gravest(BASE, after, { runsFollow: true })).toBe(expected));

  const FS = "import fs from 'node:fs';";
  const download = (save, file) =>
    count(
      `const saved = await page.waitForEvent('download'); ${save}
      for (const line of fs.readFileSync(${file}, 'utf8').split(',')) expect(line).toBe('1');`,
      FS,
    );
  test.each([
    [
      'a presence check joins an object',
      count(`expect(order.id).toBeDefined(); ${COUNT}`),
      count('expect(order).toMatchObject({ id: expect.any(String), count: 3 });'),
    ],
    [
      'visibility moves into the locator',
      total(`await expect(total).toBeVisible(); ${TOTAL}`),
      total("await expect(total.filter({ visible: true })).toHaveText('42.00');"),
    ],
    [
      'the request checks its own status',
      count("await expect(await request.get('/ping')).toBeOK();"),
      count("await request.get('/ping', { failOnStatusCode: true });"),
    ],
    ['an answer is spread over defaults', BASE, count('expect({ count: 0, ...order.data }.count).toBe(3);')],
    [
      'a download is saved first',
      download('', 'await saved.path()'),
      download("await saved.saveAs('a.csv');", "'a.csv'"),
    ],
  ])('it is left to them where %s', (_, before, after) => {
    expect(gravest(before, after, { runsFollow: true })).toBe('none');
  });

  test('a declared value is required as strictly as the old one', () => {
    const options = { runsFollow: true, changes: [{ from: '42', to: '57' }] };
    expect(gravest(BASE, total("await expect(total).toHaveText('57.00');"), options)).toBe('none');
    expect(gravest(BASE, total("await expect(total).toContainText('57');"), options)).toBe('FAILED assertion-weakened');
  });
});
