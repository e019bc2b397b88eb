import { expect, test } from '@playwright/test';

const token = process.env.KIOSK_TOKEN;

test('search answers within a second', async ({ request }) => {
  const options = { headers: { authorization: `Bearer ${token}` }, timeout: 2_000 };
  const started = Date.now();
  const response = await request.get('/api/search?q=tea', options);
  expect(Date.now() - started).toBeLessThan(1_000);
  expect((await response.json()).results).toEqual(['Green tea', 'Mint tea']);
});
