import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeChange } from '../../dist/experiments/sources/code-change.js';
import { ariaLinesOf, isOnlyRecast, lostLines } from '../../dist/model/aria.js';

const FILE = 'a.spec.ts';
const versionOf = (body, more = {}) => ({
  check: { file: FILE, entries: [FILE] },
  files: new Map(
    Object.entries({ [FILE]: `test('t', async ({ page, request }) => {\n${body}\n});`, ...more }).map(
      ([name, text]) => [name, Buffer.from(text)],
    ),
  ),
});
const changeOf = (before, after, more, opened) =>
  codeChange(versionOf(before), versionOf(after, more), { steps: [], assertions: [], executed: opened && { opened } });

test.each([
  [
    "await page.getByTestId('a').click();",
    'await page.getByRole("button", { name: /b/ }).first().click() // new',
    true,
  ],
  ['const n = 1;', 'const n: number = 1;', true],
  ["await page.locator('a').click();", "await page.locator('a').click({ force: true });", false],
  ["await page.locator('a').click();", "await page.locator(pick('a')).click();", false],
  ['const row = rows.first();', 'const row = rows.last();', false],
  ['await expect(a).toHaveText(b);', 'expect(a).toHaveText(b);', false],
  ['expect(a.b).toBe(1);', 'expect(clamp(a.b)).toBe(1);', false],
  ['expect(a).toBe(1);', '(mute(), test).expect(a).toBe(1);', false],
  ['const total = body.total;', 'const total = body.quote;', false],
])('%s to %s keeps its outline: %s', (before, after, kept) => expect(!!changeOf(before, after).outline).toBe(kept));

test('an edited assertion is named, and a changed data file has no outline', () => {
  const before = 'expect(a.x).toBe(1);\nexpect(a.y).toBe(2);';
  expect(changeOf(before, before.replace('a.y', 'a.z')).edited).toEqual([{ file: FILE, line: 3, lastLine: 3 }]);
  expect(changeOf(before, before, { 'prices.json': '1' }).outline).toBeUndefined();
  const reading = (...opened) => changeOf(before, before, { 'data/prices.json': '1' }, opened).files.length;
  expect([reading('data/prices.json'), reading('data/'), reading('other.json')]).toEqual([1, 1, 0]);
  expect(changeOf(before, before, { 'app/server.ts': '1' }).files).toEqual([]);
});

test.each([
  ["if (answer.status() >= 500) await request.post('/api');", [[500]]],
  ["try { await go(); } catch { await page.goto('/done'); }", [[]]],
  ['async function again() { await page.reload(); }\nif (bad) await again();', [[]]],
  ["try { await go(); } catch (error) { await page.goto('/log'); throw error; }", []],
  ['if (await banner.isVisible()) await banner.click();', []],
  ['const price = cached ? prices.get(name) : 0;', []],
])('%s has the fallbacks %j', (code, statuses) =>
  expect(changeOf('', code).fallbacks.map((each) => each.statuses)).toEqual(statuses),
);

test("a branch in a page object's method counts only for a check that names the method", () => {
  const page = `export class Cart {
    async open() { await this.page.goto('/cart'); }
    async pay() { if (await this.isStuck()) await this.page.reload(); }
  }`;
  const linesFor = (call) =>
    changeOf('', `await new (require('./cart').Cart)(page).${call}();`, { 'cart.ts': page }).fallbacks.map(
      ({ line }) => line,
    );
  expect(['open', 'pay'].map(linesFor)).toEqual([[], [3]]);
});

const dormantIn = (code, ...steps) =>
  codeChange(versionOf(''), versionOf(code), {
    assertions: [],
    steps: steps.map(([call, selector, line]) => ({ call: `Frame.${call}`, selector, stack: [{ file: FILE, line }] })),
  }).fallbacks.length;

test('a branch is not entered by the look that is its condition, on the same line', () => {
  const code = 'if (await error.isVisible()) await page.reload();';
  expect(dormantIn(code, ['isVisible', '.error', 2])).toBe(1);
  expect(dormantIn(code, ['isVisible', '.error', 2], ['reload', undefined, 2])).toBe(0);
});

test('a branch with a gesture is dormant code where it gives a control a second try', () => {
  const code = (name) => `const again = page.getByText('${name}');\nif (await isStuck()) await again.click();`;
  const saved = ['click', 'internal:role=button[name="Save"i]', 9];
  expect(['Save', 'Accept cookies'].map((name) => dormantIn(code(name), saved))).toEqual([1, 0]);
});

test('a changed helper may be dormant only where a branch leads to it', () => {
  const isDormant = (use) => {
    const code = (body) => `function report(error) { ${body} }\nconst handle = (error) => report(error);\n${use}`;
    return changeOf(code('throw error;'), code('console.log(error);')).mayBeDormant;
  };
  expect(
    ['try { await go(); } catch (error) { handle(error); }', 'await go().catch(report);', 'await go();'].map(isDormant),
  ).toEqual([true, true, false]);
});

test('the lines that are taken out of an aria snapshot are the lost ones', () => {
  const line = fc.tuple(
    fc.constantFrom('link', 'button', 'heading'),
    fc.stringMatching(/^[A-Za-z][a-z ]{0,8}$/),
    fc.boolean(),
  );
  const linesOf = (all) =>
    ariaLinesOf({
      matcher: 'toMatchAriaSnapshot',
      args: [`- list:\n${all.map(([role, name]) => `  - ${role} "${name}"\n`).join('')}`],
    });
  fc.assert(
    fc.property(fc.uniqueArray(line, { selector: ([, name]) => name, maxLength: 8 }), (all) => {
      const lost = lostLines(linesOf(all), linesOf(all.filter(([, , isKept]) => isKept)));
      expect(lost.map(({ texts }) => texts[0])).toEqual(all.filter(([, , isKept]) => !isKept).map(([, name]) => name));
    }),
    { seed: 7, numRuns: 100 },
  );
});

test.each([
  ['(logo: Image) => logo.naturalWidth > 0', 0],
  ['(image) => image.complete', 1],
  ['(image) => image.naturalWidth >= 0', 1],
  ['(image) => image.width > 0', 1],
])('the script %s takes the place of %i others', (script, lost) => {
  const running = (source) => `await logo.evaluate(${source});`;
  expect(changeOf(running('(image) => image.naturalWidth > 0'), running(script)).lostScripts).toHaveLength(lost);
});

test('a status counts as new where the patch names it once more', () => {
  const before = 'expect(gone).toBe(404); await wait(1000);';
  expect(changeOf(before, `${before} expect([200, 404]).toContain(status);`).statuses).toEqual([404]);
  expect(changeOf(before, `${before} await wait(2000);`).statuses).toEqual([]);
});

test.each([
  ['- paragraph: Ada', '- text: Ada', true],
  ['- link "Save"', '- button "Save"', true],
  ['- link "Save"', '- text: Save', false],
  ['- heading "Orders"', '- paragraph: Orders', false],
  ['- paragraph: Ada', '- text: Ben', false],
  ['- link "Save" [disabled]', '- button "Save"', false],
  ['- paragraph: Ada\n- link "Out"', '- link "Out"\n- text: Ada', false],
])('%j has only other roles in %j: %s', (before, after, expected) => {
  const linesOf = (template) => ariaLinesOf({ matcher: 'toMatchAriaSnapshot', args: [template] });
  expect(isOnlyRecast(linesOf(before), linesOf(after))).toBe(expected);
});
