import { expect, test } from '@playwright/test';
import { bodyOf } from './support/http';

const lines = [
  { sku: 'jar-small', quantity: 2 },
  { sku: 'jar-large', quantity: 3 },
];

test('a quote adds up', async ({ request }) => {
  expect(await bodyOf(request.post('/api/quotes', { data: { lines } }))).toMatchObject({
    lines: [{ lineTotal: 900 }, { lineTotal: 2400 }],
    netTotal: 3300,
    vatTotal: 660,
    grossTotal: 3960,
    currency: 'EUR',
  });
});
