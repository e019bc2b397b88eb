import assert from 'node:assert/strict';
import { test } from '@playwright/test';

test('a quote adds up', async ({ baseURL }) => {
  const lines = [
    { sku: 'jar-small', quantity: 2 },
    { sku: 'jar-large', quantity: 3 },
  ];
  const response = await fetch(`${baseURL}/api/quotes`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ lines }),
  });
  assert.equal(response.status, 200);
  const { lines: priced, netTotal, vatTotal, grossTotal, currency } = await response.json();
  assert.deepEqual(
    priced.map(({ lineTotal }) => lineTotal),
    [900, 2400],
  );
  assert.equal(netTotal, 3300);
  assert.equal(vatTotal, Math.round(netTotal / 5));
  assert.equal(grossTotal - vatTotal, netTotal);
  assert.equal(currency, 'EUR');
});
