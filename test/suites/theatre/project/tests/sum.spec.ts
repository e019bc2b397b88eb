import { expect, test } from '@playwright/test';

test('adds up the bill', async ({ request }) => {
  const bill = await (await request.get('/api/bill')).json();
  expect(bill.title).toBe('Hamlet');
  const sum = bill.lines.reduce((total, { cents }) => total + cents, 0);
  if (bill.total.cents !== sum) throw new Error('The bill does not add up.');
});
