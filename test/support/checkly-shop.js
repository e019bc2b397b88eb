import http from 'node:http';
import { text } from 'node:stream/consumers';

/** One for each place in which a secret can travel. */
export const SECRETS = {
  variable: 'pw-Variable-7c41e09b',
  accountVariable: 'acct-Variable-52d8f1aa',
  header: 'hdr-Bearer-91b6c3d7e2',
  cookie: 'ck-Session-3e8a5f60c4',
  url: 'url-Token-b27d94e1f5',
  body: 'body-Refresh-6f03ac58d9',
  webhook: 'hook-Path-d41c7e92b0',
};

/** A shop whose second release renames the order's `total`, in the API and on the page. */
export async function startShop(release) {
  const name = release === 1 ? 'total' : 'grandTotal';
  const server = http.createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://shop');
    const json = (status, body, headers) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
    const cookie = { 'set-cookie': `session=${SECRETS.cookie}; Path=/; HttpOnly` };
    if (pathname === '/') {
      const page = `<!doctype html><title>Order</title><h1>Your order</h1><p data-testid="${name}">4250 cents</p>`;
      return response.writeHead(200, { 'content-type': 'text/html', ...cookie }).end(page);
    }
    if (pathname === '/api/login') {
      if (JSON.parse(await text(request)).password !== SECRETS.variable) return json(401, {});
      return json(200, { access_token: SECRETS.header, link_token: SECRETS.url, refresh_token: SECRETS.body }, cookie);
    }
    const byToken =
      request.headers.authorization === `Bearer ${SECRETS.header}` && searchParams.get('token') === SECRETS.url;
    if (pathname !== '/api/order') return json(404, {});
    if (!byToken && request.headers['x-api-key'] !== SECRETS.accountVariable) return json(401, {});
    return json(200, { id: 'A-17', [name]: 4250, quote: { amount: 4250 } }, cookie);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}

/** The shop's monitoring, as it stood for the first release. */
export const PROJECT = {
  'package.json': '{ "name": "shop-monitoring", "private": true }\n',
  'checkly.config.js': `const { SlackAlertChannel } = require('checkly/constructs');

module.exports = {
  projectName: 'Shop',
  logicalId: 'shop',
  checks: {
    locations: ['us-east-1', 'eu-west-1'],
    alertChannels: [new SlackAlertChannel('slack', { url: process.env.SLACK_WEBHOOK })],
    playwrightConfig: { expect: { timeout: 1500 } },
  },
};
`,
  'checks/api.check.js': `const { ApiCheck, AssertionBuilder } = require('checkly/constructs');

new ApiCheck('order-api', {
  name: 'Order API',
  request: {
    method: 'GET',
    url: '{{ENVIRONMENT_URL}}/api/order',
    headers: [{ key: 'X-Api-Key', value: '{{SHOP_API_KEY}}' }],
    assertions: [AssertionBuilder.statusCode().equals(200), AssertionBuilder.jsonBody('$.total').equals(4250)],
  },
});
`,
  'checks/specs.check.js': `const { BrowserCheck, MultiStepCheck } = require('checkly/constructs');

new MultiStepCheck('order-steps', { name: 'Order steps', code: { entrypoint: './steps.spec.js' } });
new BrowserCheck('order-page', { name: 'Order page', code: { entrypoint: './page.spec.js' } });
`,
  'checks/steps.spec.js': `const { expect, test } = require('@playwright/test');

test('the order has its total', async ({ request }) => {
  const api = process.env.ENVIRONMENT_URL + '/api';
  const login = await request.post(api + '/login', { data: { password: process.env.SHOP_PASSWORD } });
  const session = await login.json();
  const headers = { authorization: 'Bearer ' + session.access_token };
  const response = await request.get(api + '/order?token=' + session.link_token, { headers });
  const order = await response.json();
  expect(order.total).toBe(4250);
});
`,
  'checks/page.spec.js': `const { expect, test } = require('@playwright/test');

test('the page shows the total', async ({ page }) => {
  await page.goto(process.env.ENVIRONMENT_URL);
  await expect(page.getByTestId('total')).toHaveText('4250 cents');
});
`,
};
