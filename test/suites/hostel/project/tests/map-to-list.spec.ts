import { expect, test } from '@playwright/test';

test('prices the attic', async ({ request }) => {
  const { rates } = await (await request.get('/api/rates')).json();
  expect(rates.attic).toBe(18);
});
