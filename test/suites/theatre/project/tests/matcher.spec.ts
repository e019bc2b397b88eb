import { expect as base, test } from '@playwright/test';

const expect = base.extend({
  toBeMoney: ({ cents, currency }) => ({
    pass: Number.isInteger(cents) && /^[A-Z]{3}$/.test(currency),
    message: () => `${cents} ${currency} is no sum of money`,
  }),
});

test('gives a total in money', async ({ request }) => {
  const bill = await (await request.get('/api/bill')).json();
  expect(bill.title).toBe('Hamlet');
  expect(bill.total).toBeMoney();
});
