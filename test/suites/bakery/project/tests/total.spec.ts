import { expect, test } from '@playwright/test';

test('any number of rolls is priced', async ({ request }) => {
  const rolls = 1000 + Math.floor(Math.random() * 9000);
  const order = await (await request.post('/api/orders', { data: { reference: 'probe', rolls } })).json();
  expect(order.total).toBe(rolls * 35);
});
