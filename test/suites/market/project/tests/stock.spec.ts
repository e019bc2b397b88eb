import { expect, test } from '@playwright/test';

test('the last item has its price', async ({ request }) => {
  const { items } = await (await request.get('/api/stock')).json();
  expect(items[9999].price).toBe(10099);
});
