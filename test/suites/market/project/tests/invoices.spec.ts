import { expect, test } from '@playwright/test';

test('every invoice is settled', async ({ request }) => {
  const { invoices } = await (await request.get('/api/invoices')).json();
  const owing = invoices.filter((invoice) => !invoice.paid).map(() => 'owing');
  expect(owing.join()).toBe('');
});
