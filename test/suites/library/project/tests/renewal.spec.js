const { test, expect } = require('@playwright/test');

test('renews a loan for three weeks', async ({ request }) => {
  const response = await request.post('/api/loans/L-204/renew');
  await expect(response).toBeOK();
  const renewal = await response.json();
  expect(renewal.outcome).toBe('renewed');
  expect(renewal.days).toBe(21);
});
