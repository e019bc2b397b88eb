// Which tests an edit to one member of a page object reaches.
import { expect, test } from 'vitest';
import { sliceOf } from '../../dist/project/slices/slice.js';

const SHOP = `export class Shop {
  readonly total: Locator;
  readonly title = this.page.getByRole('heading');
  limit = 5;
  constructor(readonly page: Page) {
    this.total = page.getByTestId('total');
  }
  async pay() { await this.confirm('pay'); }
  async confirm(what) { await this.page.click('#yes'); }
  async search() { await this.page.fill('#query', 'tea'); }
  onEnd() { return 'unnamed'; }
  toString() { return 'shop'; }
}`;
const BODIES = {
  pay: 'await shop.pay(); await expect(shop.total).toBeVisible();',
  search: 'await shop.search(); await expect(shop.title).toHaveText(shop.toString());',
  key: "await shop['search']();",
  table: "for (const step of steps) await shop['se' + step]();",
  all: 'for (const each of Object.values(shop)) await expect(each).toBeTruthy();',
};
const UNTOLD = ['table', 'all'];

function reached(from, to, source = SHOP) {
  const specs = Object.entries(BODIES).map(([name, body]) => [
    `${name}.spec.ts`,
    `import { Shop } from './shop';\ntest('it', async ({ page }) => { const shop = new Shop(page); ${body} });`,
  ]);
  const digest = (text, name) => {
    const files = new Map([...specs, ['shop.ts', text]].map(([file, each]) => [file, Buffer.from(each)]));
    return sliceOf(files, new Set(['shop.ts']), [{ file: `${name}.spec.ts` }]).digest;
  };
  return Object.keys(BODIES).filter((name) => digest(source, name) !== digest(source.replace(from, to), name));
}

test.each([
  ['a method', '#query', '#q', ['search', 'key']],
  ['a method that another calls', '#yes', '#ok', ['pay']],
  ['a locator in the constructor', "'total'", "'sum'", ['pay']],
  ['a locator in a field', "'heading'", "'banner'", ['search']],
])('%s reaches the tests that name it, and those that could get at any', (_, from, to, names) => {
  expect(reached(from, to)).toEqual([...names, ...UNTOLD]);
});

test.each([
  ['another field', '= 5', '= 6'],
  ['a constructor that does more', "page.getByTestId('total')", 'mute(page)'],
  ['a method that no source names', 'unnamed', 'other'],
  ['a method that the language calls', "'shop'", "'store'"],
  [
    'a class from a package',
    '#query',
    '#q',
    `import { Base } from 'kit';\n${SHOP.replace('Shop', 'Shop extends Base')}`,
  ],
  ['a class that fits an interface', '#query', '#q', SHOP.replace('Shop', 'Shop implements Reporter')],
])('an edit to %s reaches all', (_, from, to, source) => {
  expect(reached(from, to, source)).toEqual(Object.keys(BODIES));
});
