import { expect, test } from '@playwright/test';

test('an order is placed, sent and removed', async ({ request }) => {
  const placed = await request.post('/orders', { data: { title: 'Cedar', quantity: 2, state: 'new' } });
  expect(placed.status()).toBe(201);
  const { id } = await placed.json();
  expect(id).toEqual(expect.any(Number));

  await request.patch(`/orders/${id}`, { data: { state: 'sent' } });
  const order = await (await request.get(`/orders/${id}`)).json();
  expect(order).toEqual({ id, title: 'Cedar', quantity: 2, state: 'sent' });

  await expect(await request.delete(`/orders/${id}`)).toBeOK();
  expect((await request.get(`/orders/${id}`)).status()).toBe(404);
});
