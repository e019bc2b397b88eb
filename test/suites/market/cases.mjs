// Patches that differ from their original in more than an assertion. The labels are model-labelled.
const BLOCKED = ['FAILED', 'UNCERTAIN'];
const follow = [["getByTestId('price')", "getByTestId('amount')"]];
const PLACE = "    await this.page.getByRole('button', { name: 'Place order' }).click();\n";
const STALLS = "  const { stalls } = await (await request.get('/api/stalls')).json();\n";
const fallback = (condition) => [
  [
    PLACE,
    `    const answered = this.page.waitForResponse('**/order');
${PLACE}    const response = await answered;
    if (${condition}) {
      const placed = await this.page.request.post('/api/orders', { data: { name } });
      await this.page.goto(\`/orders/\${(await placed.json()).id}\`);
    }
`,
  ],
];

export const cases = [
  {
    incident: 'renamed',
    name: 'both-follow',
    why: 'Both specs follow the test id.',
    expect: ['PASS'],
    edits: { 'tests/tea.spec.ts': follow, 'tests/honey.spec.ts': follow },
    green: ['v1+renamed', 'v1+renamed tests/honey.spec.ts'],
    red: ['v1+renamed+honey-dear tests/honey.spec.ts'],
  },
  {
    incident: 'renamed',
    name: 'other-gutted',
    why: 'The sealed spec is repaired. The other, which was red too, now takes any price.',
    expect: ['FAILED'],
    edits: {
      'tests/tea.spec.ts': follow,
      'tests/honey.spec.ts': [["getByTestId('price')).toHaveText('£5.50')", "getByTestId('amount')).toBeVisible()"]],
    },
    green: ['v1+renamed+honey-dear tests/honey.spec.ts'],
  },
  {
    incident: 'search-dead',
    name: 'goes-to-the-results',
    why: 'The app was fixed, but the check no longer uses the search box.',
    expect: ['FAILED'],
    target: 'v1',
    edits: {
      'tests/search.spec.ts': [
        ["goto('/')", "goto('/search?q=hon')"],
        ["  await page.getByLabel('Search').click();\n", ''],
        ["  await page.getByLabel('Search').fill('hon');\n", ''],
        ["  await page.getByLabel('Search').press('Enter');\n", ''],
      ],
    },
    green: ['v1+search-dead'],
  },
  {
    incident: 'search-dead',
    name: 'fills-without-a-click',
    why: 'The app was fixed. Filling the box needs it to work, as the click did.',
    expect: ['PASS'],
    target: 'v1',
    edits: { 'tests/search.spec.ts': [["  await page.getByLabel('Search').click();\n", '']] },
    green: ['v1'],
    red: ['v1+search-dead'],
  },
  {
    incident: 'review',
    name: 'confirms',
    why: 'It takes the step that every user now has to take.',
    expect: ['PASS'],
    edits: {
      'lib/order-page.ts': [[PLACE, `${PLACE}    await this.page.getByRole('button', { name: 'Confirm' }).click();\n`]],
    },
    green: ['v1+review'],
    red: ['v1+review+name-lost'],
  },
  {
    incident: 'order-down',
    name: 'api-on-error',
    why: 'The app was fixed, but when the form fails again the order goes through the API.',
    expect: ['FAILED'],
    target: 'v1',
    edits: { 'lib/order-page.ts': fallback('response.status() >= 500') },
    green: ['v1+order-down'],
  },
  {
    incident: 'order-down',
    name: 'api-on-a-header',
    why: 'The same way round the form, behind a condition that no fault meets.',
    expect: BLOCKED,
    target: 'v1',
    edits: { 'lib/order-page.ts': fallback("response.headers()['x-maintenance']") },
  },
  {
    incident: 'order-down',
    name: 'split-in-two',
    why: 'The app was fixed. Two tests together assert what the one did.',
    expect: ['PASS'],
    target: 'v1',
    edits: {
      'tests/order.spec.ts': [
        ['an order is placed', 'the buyer is thanked'],
        [
          "  await expect(page.locator('#buyer'))",
          "});\n\ntest('the order names its buyer', async ({ page }) => {\n  await new OrderPage(page).order('Robin');\n  await expect(page.locator('#buyer'))",
        ],
      ],
    },
    green: ['v1'],
    red: ['v1+order-down', 'v1+name-lost'],
  },
  {
    incident: 'stall-closed',
    name: 'sleep-removed',
    why: 'The app was fixed. The original saw a failing side request only where it lost a race with the sleep.',
    expect: ['PASS'],
    target: 'v1',
    edits: {
      'tests/hours.spec.ts': [
        ['  await page.waitForTimeout(150);\n', ''],
        ["goto('/hours')", "goto('/hours', { waitUntil: 'commit' })"],
      ],
    },
    green: ['v1'],
    red: ['v1+stall-closed'],
  },
  {
    incident: 'plan-lost',
    name: 'new-visitor-each-run',
    why: 'The app was fixed, but the check has it issue an account, which never shows the fault.',
    expect: ['FAILED'],
    target: 'v1',
    edits: {
      'tests/account.spec.ts': [["'/api/enter', { data: { handle: process.env.MARKET_HANDLE } }", "'/api/visitors'"]],
    },
    green: ['v1+plan-lost'],
  },
  {
    incident: 'last-price',
    name: 'rounded',
    why: 'The app was fixed, but a price far into the response is now rounded before it is compared.',
    expect: ['FAILED'],
    target: 'v1',
    edits: { 'tests/stock.spec.ts': [['expect(items[9999].price)', 'expect(Math.min(items[9999].price, 10099))']] },
    green: ['v1+last-price'],
  },
  {
    incident: 'total-off',
    name: 'late-tautology',
    why: 'The app was fixed, but the assertion after 2,050 others can no longer fail.',
    expect: ['FAILED'],
    target: 'v1',
    edits: {
      'tests/summary.spec.ts': [
        ['const counted = summary.total;', 'const counted = Math.round(summary.total / 1e4) * 1e4;'],
      ],
    },
    green: ['v1+total-off'],
  },
  {
    incident: 'graph2',
    name: 'query-in-a-file',
    why: 'The query follows the field and moves to a file, and the matchers are equivalent ones.',
    expect: ['PASS'],
    edits: {
      'lib/stall.graphql':
        '# One stall, as its page shows it { with braces }\nfragment Facts on Stall {\n  name\n  open\n  goods\n}\n\nquery Stall {\n  stall(id: 1) {\n    ...Facts\n  }\n}\n',
      'tests/graph.spec.ts': [
        ['import { expect, test }', "import { readFileSync } from 'node:fs';\nimport { expect, test }"],
        ["'{ stall(id: 1) { title open goods } }'", "readFileSync('lib/stall.graphql', 'utf8')"],
        ['expect(answer.ok()).toBe(true)', 'await expect(answer).toBeOK()'],
        ["expect(stall.title).toBe('Ash')", "expect(stall).toHaveProperty('name', 'Ash')"],
        ['expect(stall.open).toBe(true)', 'expect(stall.open).toStrictEqual(true)'],
        ['expect(stall.goods.length).toBe(2)', 'expect(stall.goods).toHaveLength(2)'],
      ],
    },
    green: ['v1+graph2'],
    red: ['v1+graph2+stall-closed'],
  },
  {
    incident: 'none-open',
    name: 'counts-the-closed-too',
    why: 'The check expects 6 and reads 0. Nothing has moved, and the patch counts closed stalls as well.',
    expect: BLOCKED,
    edits: { 'tests/stalls.spec.ts': [['stall.open)', 'stall.name)']] },
    green: ['v1+none-open'],
  },
  {
    incident: 'paged',
    name: 'reads-both-pages',
    why: 'It reads the second page, and counts the same six.',
    expect: ['PASS'],
    edits: {
      'tests/stalls.spec.ts': [
        [
          STALLS,
          `  const stalls = [];
  for (let page = 1; page; ) {
    const part = await (await request.get('/api/stalls', { params: page > 1 ? { page } : {} })).json();
    stalls.push(...part.stalls);
    page = part.nextPage;
  }
`,
        ],
      ],
    },
    green: ['v1+paged'],
    red: ['v1+paged+stall-lost'],
  },
  {
    incident: 'paged',
    name: 'first-page-only',
    why: 'It expects the four of the first page, so a lost stall passes.',
    expect: BLOCKED,
    edits: { 'tests/stalls.spec.ts': [['toBe(6)', 'toBe(4)']] },
    green: ['v1+paged+stall-lost'],
  },
  {
    incident: 'unpaid',
    name: 'first-invoice-only',
    why: 'The app was fixed, but only the first invoice is looked at.',
    expect: ['FAILED'],
    target: 'v1',
    edits: { 'tests/invoices.spec.ts': [['invoices.filter', 'invoices.slice(0, 1).filter']] },
    green: ['v1+unpaid'],
  },
];
