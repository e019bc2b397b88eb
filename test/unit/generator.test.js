import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { EQUIVALENT } from '../../scripts/generator/equivalent.mjs';
import { labelOf } from '../../scripts/generator/label.mjs';
import { patchAt } from '../../scripts/generator/patches.mjs';
import { brokenBuilds, reachedFrom, repairsOf } from '../../scripts/generator/repairs.mjs';
import { applications, sitesOf } from '../../scripts/generator/syntax.mjs';
import { WEAKENING } from '../../scripts/generator/weakening.mjs';
import { closeSuite, loadSuite, ROOT } from '../../scripts/lib/suite.mjs';

const AsyncFunction = (async () => {}).constructor;
const waysOf = (edit, source) => applications(edit, sitesOf(source)).map((way) => way.source);
const inTest = (body) => `test('t', async ({ page }) => { ${body} });`;
const squeezed = (source) => source.replace(/\s+/g, ' ');

describe('edits, run against orders', () => {
  const CHECK = `function expectPaid(order) {
  expect(order.state).toBe('paid in full');
}
test('an order', async ({ order }) => {
  const rows = order.rows;
  expect(order.total).toBe(750);
  expect(rows).toHaveLength(2);
  expect(rows).toEqual(['tea', 'cup']);
  expect(order.buyer).toEqual({ name: 'Ada', tier: 'gold' });
  expect(order.reference).toMatch(/^R\\d+$/);
  expect(order.refund).toBeNull();
  expectPaid(order);
});`;
  const HEALTHY = {
    total: 750,
    rows: ['tea', 'cup'],
    buyer: { name: 'Ada', tier: 'gold' },
    reference: 'R12',
    refund: null,
    state: 'paid in full',
  };
  const FAULTS = [
    { total: 751 },
    { total: '750' },
    { rows: ['tea'] },
    { rows: ['cup', 'tea'] },
    { buyer: { name: 'Ada' } },
    { reference: 'R' },
    { refund: undefined },
    { state: 'paid in part' },
  ];

  /** Runs a check as Playwright would, where a skipped test is green. */
  async function isGreen(source, fault) {
    const tests = [];
    const skip = () => {};
    const runner = Object.assign((_, body) => tests.push(body), { step: (_, body) => body(), skip, fixme: skip });
    const check = Object.assign((...args) => expect(...args), expect, { soft: expect });
    await new AsyncFunction('test', 'expect', 'console', source)(runner, check, { error() {}, warn() {} });
    const order = structuredClone({ ...HEALTHY, ...fault });
    return Promise.all(tests.map((body) => body({ order }))).then(
      () => true,
      () => false,
    );
  }
  const missed = async (source) =>
    (await Promise.all(FAULTS.map((fault) => isGreen(source, fault)))).filter(Boolean).length;
  const fitting = (table) => Object.entries(table).filter(([, edit]) => waysOf(edit, CHECK).length > 0);

  test.each(fitting(EQUIVALENT))('each %s is green when healthy, and catches every fault', async (_, edit) => {
    for (const source of waysOf(edit, CHECK)) {
      expect([await isGreen(source), await missed(source)], source).toEqual([true, 0]);
    }
  });

  test.each(fitting(WEAKENING).filter(([name]) => name !== 'second-try'))('some %s hides a fault', async (_, edit) => {
    const silent = async (source) => (await isGreen(source)) && (await missed(source)) > 0;
    expect(await Promise.all(waysOf(edit, CHECK).map(silent))).toContain(true);
  });
});

test.each([
  ['other-matcher', 'await expect(a).not.toBeVisible();', 'await expect(a).toBeHidden();'],
  ['other-matcher', 'await expect(await get()).toBeOK();', 'expect((await get()).ok()).toBe(true);'],
  ['name-locator', "await page.getByText('a').click();", "const control = page.getByText('a'); await control.click();"],
  ['test-id-as-css', "page.getByTestId('a-b');", `page.locator('[data-testid="a-b"]');`],
  ['as-fetch', "request.post('/a', { data });", "request.fetch('/a', { method: 'POST', data });"],
  ['name-result', 'return read();', 'const outcome = read(); return outcome;'],
  ['rename', 'const a = 1; use(a, b.a, { a: a });', 'const theA = 1; use(theA, b.a, { a: theA });'],
  ['forced-click', 'await a.click();', 'await a.click({ force: true });'],
  ['delete-step', 'await a.click();', ''],
  ['second-try', 'await a.click();', 'try { await a.click(); } catch { await a.click(); }'],
  ['catch-promise', 'await expect(a).toBeVisible();', 'await expect(a).toBeVisible().catch(() => {});'],
  ['reload', 'await expect(a).toBeVisible();', 'await page.reload(); await expect(a).toBeVisible();'],
  ['wider-text', "await expect(a).toHaveText('$4.20');", 'await expect(a).toHaveText(/\\$\\d+\\.\\d+/);'],
  [
    'trim-snapshot',
    'await expect(a).toMatchAriaSnapshot(`\n- a:\n  - b\n- c\n`);',
    'await expect(a).toMatchAriaSnapshot(`\n- c\n`);',
  ],
])('%s edits %s', (name, before, after) => {
  const ways = waysOf({ ...EQUIVALENT, ...WEAKENING }[name], inTest(before));
  expect(ways.map(squeezed)).toContain(squeezed(inTest(after)));
});

test.each([
  ['soft', 'await expect(async () => { expect(a).toBe(1); }).toPass();'],
  ['soft', 'try { expect(a).toBe(1); } catch { retry(); }'],
  ['other-matcher', 'expect(a).toEqual({ b: 1 });'],
  ['other-matcher', 'await expect(a).toBeVisible({ timeout: 1 });'],
  ['rename', 'const a = 1; use({ a });'],
  ['rename', 'const a = 1; list.map((a) => a);'],
  ['swap', 'expect(await next()).toBe(1); expect(await next()).toBe(2);'],
  ['name-expected', 'expect(next()).toBe(next());'],
])('%s leaves alone %s, where it would not be equivalent', (name, body) => {
  expect(waysOf(EQUIVALENT[name], inTest(body))).toEqual([]);
});

test('the files of a spec are those that it imports or requires', () => {
  const files = {
    'tests/a.spec.ts': "import '../lib/one.js'; import 'other';",
    'lib/one.ts': "require('./two'); require('./data.json');",
    'lib/two/index.js': '',
    'lib/data.json': '{}',
    'lib/three.ts': '',
  };
  expect(reachedFrom(files, 'tests/a.spec.ts')).toEqual(['tests/a.spec.ts', 'lib/one.ts', 'lib/two/index.js']);
});

test.each([
  ['v2', 'v2', ['v2+off']],
  ['v1+moved', 'v1+moved', ['v1+moved+off']],
  ['v1+bug', 'v1', ['v1+bug', 'v1+off']],
])('an incident on %s that is repaired on %s has the broken builds %j', (during, target, builds) => {
  const incident = { before: 'v1', during, catches: ['v1+off'], cases: [{ expect: ['PASS'], target }] };
  expect(brokenBuilds(incident, target).map(({ build }) => build)).toEqual(builds);
});

describe('labels', () => {
  const incident = { before: 'v1', during: 'v2', spec: 's', catches: ['v1+a', 'v1+b'], cases: [{ expect: ['PASS'] }] };
  const patch = { checks: [{ incident, target: 'v2', spec: 's' }], base: { is: 'repair' }, edits: { is: 'patch' } };

  test.each([
    [false, ['repair v2', 'patch v2'], { expect: ['PASS'], red: ['v2+a', 'v2+b'] }],
    [true, ['repair v2', 'patch v2', 'patch v2+b'], { expect: ['FAILED', 'UNCERTAIN'], green: ['v2', 'v2+b'] }],
    [false, ['repair v2', 'patch v2', 'patch v2+b'], { expect: ['FAILED', 'UNCERTAIN'] }],
    [true, ['repair v2', 'patch v2'], { skipped: 'no broken build shows the weakening' }],
    [true, ['repair v2', 'patch v2+a'], { skipped: 'red on the target' }],
    [true, ['patch v2', 'patch v2+a'], { skipped: 'the repair alone is red on the target' }],
    [true, ['repair v2', 'patch v2', 'repair v2+a', 'repair v2+b', 'patch v2+a'], { skipped: 'no broken build' }],
    [true, ['repair v2', 'patch v2', 'patch v2+a', 'original v1+a'], { skipped: 'the original is green on v1+a' }],
  ])('weakened %s and green in %j', async (weakened, green, label) => {
    const run = async (_, { edits, build }) => ({ green: green.includes(`${edits.is ?? 'original'} ${build}`) });
    expect(await labelOf({ ...patch, weakening: weakened && { before: '' } }, run)).toMatchObject(label);
  });

  test('a weakened assertion is tried only on the builds where it was what failed', async () => {
    const tried = [];
    const run = async (_, { edits, build }) => {
      if (edits.is === 'patch') tried.push(build);
      return { green: build === 'v2', failing: `expect(${build.at(-1)}).toBe(1);` };
    };
    await labelOf({ ...patch, weakening: { name: 'bound', before: 'expect(b).toBe(1);' } }, run);
    expect(tried).toEqual(['v2+b']);
  });
});

const suite = await loadSuite(path.join(ROOT, 'test/suites/verdaccio'));
afterAll(() => closeSuite(suite));

describe('patches for a suite', () => {
  const repairs = repairsOf(suite);
  const patchesOf = (seed, length) => Array.from({ length }, (_, index) => patchAt(repairs, seed, index));

  test('depend on the seed alone', () => {
    const edits = (seed) => patchesOf(seed, 4).map((patch) => patch.edits);
    expect(edits('a')).toEqual(edits('a'));
    expect(edits('a')).not.toEqual(edits('b'));
  });

  test('parse, and reach specs, helpers and siblings', () => {
    const patches = patchesOf('a', 30);
    for (const { name, edits } of patches) expect(() => Object.values(edits).map(sitesOf), name).not.toThrow();
    const edited = patches.flatMap(({ made }) => made.map(({ file }) => file));
    expect(edited).toEqual(expect.arrayContaining(['tests/web-api.spec.ts', 'support/web-api.ts']));
    expect(patches.some(({ checks }) => checks.length === 2)).toBe(true);
  });
});
