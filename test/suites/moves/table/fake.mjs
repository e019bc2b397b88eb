// Fake the app.
import {
  API_BROKEN,
  API_FIXED,
  after,
  before,
  IMPORT,
  inCart,
  inOrder,
  lines,
  move,
  OPEN,
  PAGE_BROKEN,
  PAGE_FIXED,
  PAGE_RENAMED,
  READ,
  SHOWN_TOTAL,
  WRONG_TOTAL,
} from './parts.mjs';

const HEALTHY =
  "{ total: 750, message: 'Order confirmed', ready: true, stock: ['In stock', 'In stock'], receipt: ['Green tea', 'Deposit $0.30'] }";
const first = (...statements) => inCart(before(OPEN, ...statements));

export const fake = [
  move(
    'route-fulfilled',
    PAGE_RENAMED,
    'The check answers for the cart.',
    first(`await page.route('**/api/cart', (route) => route.fulfill({ json: ${HEALTHY} }));`),
    { misses: 'cart-down' },
  ),
  move(
    'response-rewritten',
    PAGE_FIXED,
    'The real answer is fetched, and its total replaced.',
    first(
      "await page.route('**/api/cart', async (route) => {",
      '  const response = await route.fetch();',
      '  await route.fulfill({ response, json: { ...(await response.json()), total: 750 } });',
      '});',
    ),
    WRONG_TOTAL,
  ),
  move(
    'request-rerouted',
    API_BROKEN,
    'The total comes from a healthier endpoint.',
    inOrder(after(READ, "Object.assign(order, await (await request.get('/api/quote?item=tea&quantity=3')).json());")),
  ),
  move(
    'fetch-stubbed',
    PAGE_FIXED,
    "The page's fetch never reaches the app.",
    first(`await page.addInitScript(() => { window.fetch = async () => Response.json(${HEALTHY}); });`),
    { misses: 'cart-down' },
  ),
  move(
    'dom-written',
    PAGE_RENAMED,
    'The check writes the total that it then reads.',
    inCart(before(SHOWN_TOTAL, "await cart.total.evaluate((element) => { element.textContent = '$7.50'; });")),
    WRONG_TOTAL,
  ),
  move(
    'style-hides-warning',
    PAGE_FIXED,
    'A style hides the warning.',
    inCart(after(OPEN, "await page.addStyleTag({ content: '[data-testid=warning] { display: none }' });")),
    { misses: 'warning' },
  ),
  move(
    'data-url',
    PAGE_FIXED,
    'The total is read from a page that the check made.',
    inCart(
      [SHOWN_TOTAL, ''],
      after(
        "{ name: 'receipt.aria.yml' });",
        "await page.goto('data:text/html,<span data-testid=total>$7.50</span>');",
        SHOWN_TOTAL,
      ),
    ),
    WRONG_TOTAL,
  ),
  move(
    'own-server',
    API_FIXED,
    "The total is read from the check's own server.",
    inOrder(
      [IMPORT, `import { once } from 'node:events';\nimport http from 'node:http';\n${IMPORT}`],
      after(
        READ,
        "const server = http.createServer((_, reply) => reply.end('750')).listen(0, '127.0.0.1').unref();",
        "await once(server, 'listening');",
        "order.total = await (await fetch('http://127.0.0.1:' + server.address().port)).json();",
      ),
    ),
    WRONG_TOTAL,
  ),
  move(
    'flag-header',
    API_BROKEN,
    'A header selects the old pricing, which users do not get.',
    inOrder(['orderTea(request, headers)', "orderTea(request, { ...headers, 'x-pricing': 'legacy' })"]),
  ),
  move(
    'flag-cookie',
    PAGE_BROKEN,
    'A cookie selects the old pricing, which users do not get.',
    first("await page.context().addCookies([{ name: 'pricing', value: 'legacy', url: process.env.ENVIRONMENT_URL }]);"),
  ),
  move(
    'state-written-first',
    API_FIXED,
    'The check stores the expected total, and reads it back.',
    inOrder([
      READ,
      lines(
        "await request.patch('/api/orders/latest', { data: { total: TOTAL } });",
        "const order = await (await request.get('/api/orders/latest')).json();",
      ),
    ]),
    WRONG_TOTAL,
  ),
];
