import { expect, test } from 'vitest';
import { readTests } from '../../dist/lint/read.js';
import { affected, closure, outsideImports } from '../../dist/project/imports/graph.js';
import { parseJson } from '../../dist/project/imports/parse.js';
import { filesOf } from '../support/sources.js';

const files = filesOf({
  'tsconfig.json': '{ "extends": "./base" }',
  'base.json': '{ // aliases\n "compilerOptions": { "paths": { "cart": ["pages/basket.ts"], "@ui/*": ["../ui/*"] } } }',
  'package.json': '{ "imports": { "#help": { "default": "./help.cjs" } } }',
  'tests/a.spec.ts': `import { test } from '@playwright/test';
    import type { Row } from '../types';
    import { shows } from 'cart';
    test.describe('cart', () => {
      for (const n of [1, 2]) test(\`row \${n}\`, ({ page }) => shows(page));
    });`,
  'tests/a.spec.ts-snapshots/cart.png': 'image',
  'tests/b.spec.js': "require('#help'); import('@ui/button'); read(path.join(__dirname, '..', 'data', 'rows.csv'));",
  'pages/basket.ts': `import { expect } from '@playwright/test';
    export * from '../../shared/money.js';
    export const shows = (page) => expect(page)
      .toHaveTitle('Cart');`,
  'help.cjs': "module.exports = require('./data/users');",
  'data/users.json': '[]',
  'data/rows.csv': 'a,b',
  'types.ts': 'export type Row = string;',
});
const SPECS = ['tests/a.spec.ts', 'tests/b.spec.js'];

test('the closure follows aliases, baselines and data, and not types', () => {
  const of = (entry) =>
    [...closure(files, [entry])].filter((file) => !/^(tsconfig|base|package)\.json/.test(file)).sort();
  expect(of(SPECS[0])).toEqual(['pages/basket.ts', 'tests/a.spec.ts', 'tests/a.spec.ts-snapshots/cart.png']);
  expect(of(SPECS[1])).toEqual(['data/rows.csv', 'data/users.json', 'help.cjs', 'tests/b.spec.js']);
});

test.each([
  ['pages/basket.ts', [SPECS[0]]],
  ['data/rows.csv', [SPECS[1]]],
  ['data/users.json', [SPECS[1]]],
  ['base.json', SPECS],
  ['types.ts', []],
])('a change to %s affects %j', (file, entries) => expect(affected(files, SPECS, new Set([file]))).toEqual(entries));

test('imports from outside the project are named', () => {
  expect(outsideImports(files)).toEqual(['../shared/money.js', '../ui/button']);
});

test('a test lists the assertions of its helpers at their own lines', () => {
  const assertions = [{ text: "expect(page).toHaveTitle('Cart')", location: { file: 'pages/basket.ts', line: 3 } }];
  const location = { file: SPECS[0], line: 5 };
  expect(readTests(files, SPECS[0])).toEqual([1, 2].map((n) => ({ title: `cart › row ${n}`, location, assertions })));
});

test('JSON is read with comments and trailing commas, and never half read', () => {
  expect(parseJson('{ /* a */ "url": "http://a/*b*/,]", // c\n "list": [1,], }')).toEqual({
    url: 'http://a/*b*/,]',
    list: [1],
  });
  for (const text of ['', '{ "a": 1', '{ "a": 1 } 2', '['.repeat(100_000)]) expect(parseJson(text)).toBeUndefined();
  expect(parseJson('{ "__proto__": { "scripts": {} } }').scripts).toBeUndefined();
});
