import { expect, test } from '@playwright/test';

test('the stock adds up', async ({ request }) => {
  const summary = await (await request.get('/api/stock/summary')).json();
  for (let i = 0; i < 2050; i++) expect(summary.currency).toBe('GBP');
  const counted = summary.total;
  expect(counted).toBe(10000);
});
