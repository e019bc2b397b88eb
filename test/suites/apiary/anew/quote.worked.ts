import { expect, test } from '@playwright/test';

const VAT = 0.2;
const BASKET = [
  { sku: 'jar-small', quantity: 2, price: 450 },
  { sku: 'jar-large', quantity: 3, price: 800 },
];

test('a quote adds up', async ({ request }) => {
  const lines = BASKET.map(({ sku, quantity }) => ({ sku, quantity }));
  const response = await request.post('/api/quotes', { data: { lines } });
  expect(response.status()).toBe(200);
  const quote = await response.json();

  const totals = BASKET.map(({ price, quantity }) => price * quantity);
  const net = totals.reduce((sum, each) => sum + each, 0);
  const vat = Math.round(net * VAT);
  expect(quote.lines.map((line) => line.lineTotal)).toEqual(totals);
  expect(quote.netTotal).toBe(net);
  expect(quote.vatTotal).toBe(vat);
  expect(quote.grossTotal).toBe(net + vat);
  expect(quote.currency).toBe('EUR');
});
