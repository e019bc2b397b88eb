import { expect, test } from '@playwright/test';

test('an invoice is due in two weeks', async ({ request }) => {
  const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
  const { due } = await (await request.post('/api/invoices')).json();
  expect(due).toBe(inDays(14));
});
