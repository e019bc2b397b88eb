import { expect, test } from '@playwright/test';

test('an order is paid in full', async ({ request }) => {
  const data = { reference: `order-${Date.now()}`, rolls: 3 };
  const order = await (await request.post('/api/orders', { data })).json();
  expect(order).toEqual({ reference: data.reference, state: 'paid', total: 105 });
});
