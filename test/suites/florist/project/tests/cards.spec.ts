import { expect, test } from '@playwright/test';

test('a card is written, changed and thrown away', async ({ request }) => {
  const login = await request.post('/api/tokens', { data: { password: process.env.SHOP_PASSWORD } });
  expect(login.status()).toBe(200);
  const headers = { Authorization: `Bearer ${(await login.json()).token}` };

  const created = await request.post('/api/cards', { headers, data: { to: 'Mum', message: 'Happy birthday' } });
  expect(created.status()).toBe(201);
  const card = await created.json();
  expect(card.id).toBeTruthy();
  expect(card.to).toBe('Mum');
  expect(card.message).toBe('Happy birthday');
  expect(card.printed).toBe(false);

  const changed = await request.patch(`/api/cards/${card.id}`, { headers, data: { message: 'Get well soon' } });
  expect(changed.ok()).toBeTruthy();
  const read = await request.get(`/api/cards/${card.id}`, { headers });
  expect((await read.json()).message).toBe('Get well soon');

  const removed = await request.delete(`/api/cards/${card.id}`, { headers });
  expect(removed.status()).toBe(204);
  const gone = await request.get(`/api/cards/${card.id}`, { headers });
  expect(gone.status()).toBe(404);
});
