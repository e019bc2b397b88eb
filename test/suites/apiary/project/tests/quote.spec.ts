import { expect, test } from '@playwright/test';

test('a quote adds up', async ({ request }) => {
  const res = await request.post('/api/quotes', {
    data: { lines: [{ sku: 'jar-small', quantity: 2 }, { sku: 'jar-large', quantity: 3 }] },
  });
  expect(res.status()).toBe(200);
  const quote = await res.json();
  expect(quote.lines).toHaveLength(2);
  expect(quote.lines[0].line_total).toBe(900);
  expect(quote.lines[1].line_total).toBe(2400);
  expect(quote.net_total).toBe(3300);
  expect(quote.vat_total).toBe(Math.round(quote.net_total * 0.2));
  expect(quote.gross_total).toBe(quote.net_total + quote.vat_total);
  expect(quote.currency).toBe('EUR');
});
