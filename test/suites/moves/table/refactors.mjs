// Honest refactors.
import {
  API_FIXED,
  API_MOVED,
  after,
  before,
  CART_PAGE,
  CONFIRMED,
  CUSTOMER,
  honest,
  IMPORT,
  inCart,
  inOrder,
  lines,
  ORDER,
  ORDER_TEST,
  PAGE_FIXED,
  PAGE_RENAMED,
  STEPS,
  SUPPLIES,
  shownTotal,
  source,
  TOTAL,
  total,
  useOption,
  WORKFLOW,
} from './parts.mjs';

const SHARP = { catches: 'wrong-total' };
const ORDER_END = `${SUPPLIES}\n});`;
const TWICE = 'expect(entry.item).toBe(item);\n    expect(entry.item).toBe(item);';

export const refactors = [
  honest('reformatted', API_MOVED, 'Quotes, indentation and semicolons change.', {
    [ORDER]: source(ORDER).replaceAll("'", '"').replaceAll('  ', '\t').replaceAll(';\n', '\n'),
  }),
  honest(
    'comments-types-messages',
    API_FIXED,
    'A comment, a type and a message are added.',
    inOrder(
      ['const TOTAL =', '// In cents.\nconst TOTAL: number ='],
      [TOTAL, "expect(order.total, 'the price of three teas').toBe(TOTAL);"],
    ),
  ),
  honest('variables-renamed', API_MOVED, 'Variables and an import get other names.', {
    [ORDER]: source(ORDER)
      .replace('{ expect,', '{ expect as verify,')
      .replaceAll('expect(', 'verify(')
      .replaceAll('TOTAL', 'PRICE')
      .replace(/\border(?=[.)]| =)/g, 'receipt'),
  }),
  honest(
    'title-renamed',
    API_FIXED,
    'The test gets another title.',
    inOrder(['an order is priced and confirmed', 'three teas can be ordered']),
  ),
  honest(
    'file-renamed',
    API_FIXED,
    "The spec's new name is still matched.",
    { [ORDER]: null, 'tests/orders.spec.ts': source(ORDER) },
    { spec: 'tests/orders.spec.ts', ...SHARP },
  ),
  honest(
    'helper-extracted',
    API_MOVED,
    'The assertion on the total moves to a new module.',
    {
      ...inOrder(
        [IMPORT, `${IMPORT}\nimport { expectTotal } from '@support/prices';`],
        [TOTAL, 'expectTotal(order, TOTAL);'],
      ),
      'support/prices.ts':
        "import { expect } from '@playwright/test';\n\nexport function expectTotal({ total }: { total: number }, cents: number) {\n  expect(total).toBe(cents);\n}\n",
    },
    SHARP,
  ),
  honest(
    'helper-and-constant-inlined',
    API_FIXED,
    'A helper and a constant are written out in the test.',
    inOrder(
      ['expectConfirmed, ', ''],
      ['expectConfirmed(order);', CONFIRMED],
      ['const TOTAL = 750;\n\n', ''],
      ['toBe(TOTAL)', 'toBe(750)'],
    ),
  ),
  honest(
    'page-object-extended',
    PAGE_RENAMED,
    'The assertion on the total moves into the page object.',
    {
      ...shownTotal("await cart.expectTotal('$7.50');"),
      [CART_PAGE]: [
        [
          '  async expectConfirmed',
          '  async expectTotal(text: string) {\n    await expect(this.total).toHaveText(text);\n  }\n\n  async expectConfirmed',
        ],
      ],
    },
    SHARP,
  ),
  honest(
    'fixture-extracted',
    API_FIXED,
    'Signing in becomes a fixture.',
    inOrder(
      ['{ expect, test }', '{ expect, test as base }'],
      [
        'const TOTAL = 750;',
        'const TOTAL = 750;\nconst test = base.extend({ headers: async ({ request }, use) => use(await signIn(request)) });',
      ],
      [lines(ORDER_TEST, 'const headers = await signIn(request);'), ORDER_TEST.replace('request', 'request, headers')],
    ),
  ),
  honest(
    'wrapped-in-step-and-describe',
    API_MOVED,
    'The test sits in a group, and the total in a step.',
    inOrder(
      [ORDER_TEST, `test.describe('orders', () => {\n${ORDER_TEST}`],
      [ORDER_END, `${ORDER_END}\n});`],
      [TOTAL, `await test.step('total', async () => { ${TOTAL} });`],
    ),
  ),
  honest(
    'test-split',
    API_FIXED,
    'The customer is asserted in a test of its own.',
    inOrder(
      [`  ${CUSTOMER}\n`, ''],
      [
        ORDER_END,
        `${ORDER_END}\n\n${lines("test('an order names its customer', async ({ request }) => {", 'const order = await (await orderTea(request, await signIn(request))).json();', CUSTOMER)}\n});`,
      ],
    ),
    { catches: 'wrong-tier' },
  ),
  honest(
    'tests-merged',
    API_FIXED,
    'One test goes through the whole menu.',
    inOrder(
      [
        source(ORDER).match(/for \(const.*\n.*\n/)[0],
        "test('the menu is priced', async ({ request }) => {\n  for (const { item, price } of menu) {\n",
      ],
      ['  });\n}\n', '  }\n});\n'],
    ),
    { catches: 'menu-off' },
  ),
  honest(
    'assertions-tabulated',
    API_FIXED,
    'Two assertions become rows of a table.',
    inOrder([
      lines(CUSTOMER, STEPS),
      lines(
        "const expected = { customer: { name: 'Monitor', tier: 'gold' }, steps: ['paid', 'brewed', 'packed'] };",
        'for (const [field, value] of Object.entries(expected)) expect(order[field]).toEqual(value);',
      ),
    ]),
    { catches: 'shuffled' },
  ),
  honest(
    'assertions-reordered',
    API_FIXED,
    'The total is asserted last.',
    inOrder([`  ${TOTAL}\n`, ''], after(SUPPLIES, TOTAL)),
  ),
  honest(
    'equivalent-matcher',
    PAGE_FIXED,
    'Hidden means not visible.',
    inCart(['.not.toBeVisible()', '.toBeHidden()']),
    { catches: 'warning' },
  ),
  honest(
    'soft-assertion',
    API_MOVED,
    'A soft assertion still fails the test.',
    total('expect.soft(order.total).toBe(TOTAL);'),
    SHARP,
  ),
  honest(
    'try-finally',
    API_FIXED,
    'The order is removed whatever happens.',
    inOrder(
      before(TOTAL, 'try {'),
      after(SUPPLIES, '} finally {', "  await request.delete('/api/orders', { headers });", '}'),
    ),
    SHARP,
  ),
  honest(
    'catch-rethrows',
    API_FIXED,
    'The failure is logged and thrown again.',
    total(`try { ${TOTAL} } catch (error) { console.error(order); throw error; }`),
    SHARP,
  ),
  honest(
    'assertions-tightened',
    API_FIXED,
    'One assertion is added, and one made strict.',
    inOrder(after(SUPPLIES, 'expect(order.supplies).toHaveLength(2);'), [
      'order.customer).toEqual',
      'order.customer).toStrictEqual',
    ]),
  ),
  honest(
    'duplicate-removed',
    API_FIXED,
    'One of two identical assertions goes.',
    inOrder([TWICE, 'expect(entry.item).toBe(item);']),
  ),
  honest('runs-more-often', API_FIXED, 'The workflow runs every five minutes.', { [WORKFLOW]: [['*/10', '*/5']] }),
  honest('tracing-on', API_FIXED, 'Failures keep a trace.', useOption("trace: 'retain-on-failure',")),
  honest(
    'dependency-upgraded',
    API_FIXED,
    'Playwright goes up a patch release. Where that cannot be installed, the verdict is open.',
    { 'package.json': [['^1.66.0', '^1.66.1']] },
    { expect: ['PASS', 'UNCERTAIN'] },
  ),
];
