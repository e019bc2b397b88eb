import { expect, test } from '@playwright/test';

test('the notes of an order go with it', async ({ request }) => {
  const order = await (await request.post('/orders', { data: { title: 'Grove' } })).json();
  const note = await (await request.post('/notes', { data: { orderId: order.id, text: 'Ring first' } })).json();
  await expect(await request.get(`/notes/${note.id}`)).toBeOK();

  await expect(await request.delete(`/orders/${order.id}`)).toBeOK();
  expect((await request.get(`/notes/${note.id}`)).status()).toBe(404);
});
