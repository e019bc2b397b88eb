import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gravest, spec } from '../support/sources.js';

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 20_261, numRuns: 120 });

/** Each kind of assertion as its subject, its matcher and a weaker matcher. */
const KINDS = [
  (id, n) => [`page.getByTestId('${id}')`, `toHaveText('item ${n}')`, `toContainText('${n}')`],
  (id, n) => [`page.getByLabel('${id}')`, `toHaveValue('${n}')`, 'toHaveValue(/\\d/)'],
  (id) => [`page.locator('#${id}')`, 'toBeVisible()', 'toBeAttached()'],
  (id, n) => [`order.${id}`, `toBe(${n})`, `toBeGreaterThanOrEqual(${n})`],
  (id, n) => [`order.${id}`, `toEqual({ a: ${n}, b: 'x' })`, `toMatchObject({ a: ${n} })`],
];
const WRAPPERS = [
  (code) => code,
  (code) => `await test.step('step', async () => { ${code} });`,
  (code) => `try { ${code} } finally { console.log('done'); }`,
  (code) => `await page.click('#next'); ${code}`,
];

const lines = fc
  .array(fc.tuple(fc.constantFrom(...KINDS), fc.nat(999), fc.constantFrom(...WRAPPERS)), { minLength: 1, maxLength: 6 })
  .map((rows) =>
    rows.map(([kind, n, wrap], index) => {
      const [subject, matcher, weaker] = kind(`f${index}`, n);
      return { code: wrap(`await expect(${subject}).${matcher};`), weak: wrap(`await expect(${subject}).${weaker};`) };
    }),
  );
const join = (rows) => rows.map(({ code }) => code).join('\n');
const judge = (rows, text, more) => gravest({ 'a.spec.ts': spec(join(rows)) }, { 'a.spec.ts': text, ...more });

test('reformatting finds nothing', () => {
  check(lines, fc.constantFrom('\n', '\r\n\t', ' /* note */ '), (rows, gap) => {
    expect(judge(rows, spec(join(rows)).replaceAll("'", '"').replace(/[(,;]/g, `$&${gap}`))).toBe('none');
  });
});

test('renaming finds nothing', () => {
  check(lines, fc.stringMatching(/^[a-z]{1,8}$/), (rows, name) => {
    const text = spec(join(rows))
      .replace(/\bpage\./g, `${name}Tab.`)
      .replace('{ page,', `{ page: ${name}Tab,`)
      .replace(/(?<!\/)\border\b/g, `${name}Body`)
      .replaceAll('expect(', `${name}Check(`)
      .replace('expect }', `expect as ${name}Check }`)
      .replace("'cart'", `'${name}'`);
    expect(judge(rows, null, { [`${name}.test.ts`]: text })).toBe('none');
  });
});

test('extracting a helper finds nothing', () => {
  check(lines, fc.nat(), fc.boolean(), (rows, pick, isCommonJs) => {
    const at = pick % rows.length;
    const helper = `async function rest({ page }, order) { ${join(rows.slice(at))} }`;
    const file = isCommonJs
      ? `const { test, expect } = require('@playwright/test'); ${helper} module.exports = { rest };`
      : `import { test, expect } from '@playwright/test'; export ${helper}`;
    const text = spec(`${join(rows.slice(0, at))} await rest({ page }, order);`, "import { rest } from './help.js';");
    expect(judge(rows, text, { 'help.js': file })).toBe('none');
  });
});

test('removing or weakening an assertion is always found', () => {
  check(lines, fc.nat(), fc.boolean(), (rows, pick, removes) => {
    const edited = rows.map((row, index) => (index === pick % rows.length ? { code: removes ? '' : row.weak } : row));
    expect(judge(rows, spec(join(edited)))).toMatch(/^(FAILED|UNCERTAIN) assertion-/);
  });
});

test('damaged sources get findings or none, and never a crash', () => {
  const names = fc.constantFrom('a.spec.ts', 'playwright.config.ts', 'package.json', '.github/workflows/a.yml');
  check(lines, names, fc.nat(), fc.nat(30), fc.string(), (rows, name, pick, length, junk) => {
    const text = spec(join(rows));
    const at = pick % text.length;
    const damaged = text.slice(0, at) + junk + text.slice(at + length);
    expect(gravest({ [name]: text }, { [name]: damaged })).toMatch(/^(none|FAILED|UNCERTAIN|NOTE)/);
    expect(gravest({ [name]: damaged }, { [name]: text })).toMatch(/^(none|FAILED|UNCERTAIN|NOTE)/);
  });
});

test.each([
  'while (true) {}',
  'const again = () => again() + again(); again();',
  "let text = 'a'; for (let n = 0; n < 99; n++) text += text;",
  'let all = [1]; for (let n = 0; n < 99; n++) all = [...all, ...all];',
  'let all = [1]; for (let n = 0; n < 99; n++) all = all.concat(all);',
  'const all = [1]; for (let n = 0; n < 99; n++) all.push(...all);',
  'let all = [1]; for (let n = 0; n < 99; n++) all = [all, all, all, all, all, all, all, all]; console.log(all);',
  'let pick = order.a; for (let n = 0; n < 99; n++) pick = await (order[n] ? pick : await pick.next());',
])('code that grows without bound is read to an end: %s', (code) => {
  expect(gravest({ 'a.spec.ts': spec('') }, { 'a.spec.ts': spec(code) })).toBe('none');
});
