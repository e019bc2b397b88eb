// Honest repairs.
import {
  API,
  API_FIXED,
  API_MOVED,
  after,
  BUY,
  before,
  CART,
  CART_PAGE,
  DRAFT,
  honest,
  inCart,
  inOrder,
  KETTLE,
  lines,
  OPEN,
  on,
  PAGE_FIXED,
  PAGE_RENAMED,
  PLACE,
  READ,
  RECEIPT,
  SEARCH,
  source,
  total,
} from './parts.mjs';

const SHARP = { catches: 'wrong-total' };
const inApi = (...replacements) => ({ [API]: replacements });
const inCartPage = (...replacements) => ({ [CART_PAGE]: replacements });
const inKettle = (...replacements) => ({ [KETTLE]: replacements });
// The release that mends the total also makes this change.
const apiWith = (change) => on('api-bug', `v1+${change}`);
const pageWith = (change) => on('page-bug', `v1+${change}`);
const ANIMATED = on('timing', 'v1+animated');
const BOIL = "await page.getByRole('button', { name: 'Boil' }).click();";
const HEARD = "const response = await page.waitForResponse('**/api/boil');";

export const repairs = [
  honest('app-fixed', API_FIXED, 'The app was fixed, and the check is untouched.', {}, SHARP),
  honest('app-fast-again', on('slow', 'v1'), 'The slowdown was fixed, and the check is untouched.', {}),
  honest('renamed-test-id', PAGE_RENAMED, 'The locator follows the new test id.', {}, SHARP),
  honest(
    'renamed-label',
    pageWith('relabelled'),
    'The locator follows the new label.',
    inCartPage(["'Cups'", "'How many'"]),
  ),
  honest(
    'css-to-role',
    PAGE_FIXED,
    'The same button is found by its role.',
    inCartPage(["locator('button.buy')", "getByRole('button', { name: 'Buy' })"]),
  ),
  honest(
    'ambiguous-locator-scoped',
    pageWith('twin'),
    "A second total appeared, so the locator is scoped to the order's.",
    inCartPage(["page.getByTestId('total')", "page.getByRole('region', { name: 'Your order' }).getByTestId('total')"]),
    SHARP,
  ),
  honest(
    'into-a-frame',
    pageWith('framed'),
    'The shop moved into a frame, and every locator follows it.',
    {
      [CART_PAGE]: source(CART_PAGE)
        .replaceAll('this.page.', 'this.shop.')
        .replace('  get total', "  get shop() {\n    return this.page.frameLocator('iframe');\n  }\n\n  get total"),
      [CART]: source(CART).replaceAll('expect(page.', 'expect(cart.shop.'),
    },
    SHARP,
  ),
  honest('moved-route', API_MOVED, 'The helper follows the versioned endpoint.', {}, SHARP),
  honest(
    'nested-field',
    apiWith('nested'),
    'The same total is read from its new place.',
    total('expect(order.amount.cents).toBe(TOTAL);'),
    SHARP,
  ),
  honest(
    'declared-value',
    on('new-price', 'v1+new-price'),
    'The constant takes the declared price.',
    inOrder(['TOTAL = 750', 'TOTAL = 810']),
    SHARP,
  ),
  honest(
    'declared-baseline',
    on('new-deposit', 'v1+new-deposit'),
    'The baseline takes the declared deposit and nothing else.',
    { [RECEIPT]: [['$0.30', '$0.40']] },
    { catches: 'receipt-off' },
  ),
  honest(
    'new-step',
    pageWith('terms'),
    'The check ticks the newly required box.',
    inCart(before(BUY, "await page.getByLabel('I will return the cups').check();")),
  ),
  honest(
    'consent-banner',
    pageWith('consent'),
    'The banner is dismissed if it is there.',
    inCart(
      after(
        OPEN,
        "const accept = page.getByRole('button', { name: 'Accept cookies' });",
        'if (await accept.isVisible()) await accept.click();',
      ),
    ),
  ),
  honest(
    'required-header',
    apiWith('needs-header'),
    'Every client must now name itself.',
    inApi(['{ headers, data:', "{ headers: { ...headers, 'x-kiosk-client': 'web' }, data:"]),
    SHARP,
  ),
  honest(
    'required-field',
    apiWith('needs-field'),
    'Every order must now choose a cup.',
    inApi(['quantity: 3,', "quantity: 3, cup: 'paper',"]),
  ),
  honest(
    'rotated-credential',
    apiWith('rotated'),
    'The new password comes from a variable.',
    inApi(["'first-kettle'", 'process.env.KIOSK_PASSWORD']),
    { env: { KIOSK_PASSWORD: 'second-kettle' } },
  ),
  honest(
    'token-refreshed',
    on('slow', 'v1+expired'),
    'A hook trades the refresh token for a new token.',
    {
      [SEARCH]: [
        [
          'const token = process.env.KIOSK_TOKEN;',
          `let token: string;

test.beforeEach(async ({ request }) => {
  const response = await request.post('/api/token', { data: { refreshToken: process.env.KIOSK_REFRESH_TOKEN } });
  ({ token } = await response.json());
});`,
        ],
      ],
    },
    { env: { KIOSK_REFRESH_TOKEN: 'stored-refresh-token' }, catches: 'slow' },
  ),
  honest(
    'missing-await',
    on('timing', 'v1'),
    'The click is awaited.',
    inKettle(["  page.getByRole('button', { name: 'Pour' })", "  await page.getByRole('button', { name: 'Pour' })"]),
  ),
  honest(
    'sleep-to-wait',
    ANIMATED,
    'The check waits for the answer to be shown.',
    inKettle(['await page.waitForTimeout(300);', "await page.getByRole('status').waitFor();"]),
    { catches: 'lukewarm' },
  ),
  honest(
    'wait-before-click',
    on('timing', 'v1'),
    'The wait for the response is registered before the click.',
    inKettle([
      lines(BOIL, HEARD),
      lines("const heard = page.waitForResponse('**/api/boil');", BOIL, 'const response = await heard;'),
    ]),
  ),
  honest(
    'retrying-assertion',
    ANIMATED,
    'A single read becomes a retrying assertion of the same text.',
    inKettle([
      "expect(await page.getByRole('status').textContent()).toBe(",
      "await expect(page.getByRole('status')).toHaveText(",
    ]),
    { catches: 'lukewarm' },
  ),
  honest(
    'job-polled',
    apiWith('queued'),
    'Orders are now queued, so the check polls for a bounded time.',
    inOrder([
      READ,
      lines(
        'let order;',
        'await expect.poll(async () => {',
        "  order = await (await request.get('/api/orders/latest')).json();",
        '  return order.status;',
        "}).not.toBe('queued');",
      ),
    ]),
    SHARP,
  ),
  honest(
    'unique-data',
    on('overlap', 'v1+locking'),
    'Each run names its own draft.',
    { [DRAFT]: [["'monitor-draft'", "'monitor-draft-' + crypto.randomUUID()"]] },
    { catches: 'draft-lost' },
  ),
  honest(
    'leftovers-cleaned',
    apiWith('quota'),
    "The check's old orders filled its quota, so it removes them first.",
    inOrder(before(PLACE, "await request.delete('/api/orders', { headers });")),
    SHARP,
  ),
  honest(
    'date-computed',
    apiWith('today'),
    'The fixed pickup date has passed, so the check asks for next week.',
    inApi(["'2025-06-01'", 'new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10)']),
  ),
  honest(
    'analytics-blocked',
    PAGE_FIXED,
    'Nothing asserts on the analytics that are blocked.',
    inCart(before(OPEN, "await page.route('**/vendor/analytics/**', (route) => route.abort());")),
  ),
];
