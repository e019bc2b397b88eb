import { randomUUID } from 'node:crypto';
import { expect, test } from '@playwright/test';

test('takes an order once', async ({ request }) => {
  const headers = { 'idempotency-key': randomUUID() };
  const order = async () => (await request.post('/api/orders', { headers, form: { seats: 2 } })).json();
  const first = await order();
  expect(first.seats).toBe(2);
  const second = await order();
  expect(second.id).toBe(first.id);
});
