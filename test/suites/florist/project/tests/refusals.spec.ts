import { expect, test } from '@playwright/test';

test('a card needs a token', async ({ request }) => {
  const response = await request.post('/api/cards', { data: { to: 'Mum', message: 'Hello' } });
  expect(response.status()).toBe(401);
  expect((await response.json()).error).toBe('Unauthorized');
});

test('a card needs a name and a message', async ({ request }) => {
  const { token } = await (await request.post('/api/tokens', { data: { password: process.env.SHOP_PASSWORD } })).json();
  const headers = { Authorization: `Bearer ${token}` };

  const nameless = await request.post('/api/cards', { headers, data: { message: 'Hello' } });
  expect(nameless.status()).toBe(400);
  expect((await nameless.json()).errors[0].field).toBe('to');

  const blank = await request.post('/api/cards', { headers, data: { to: 'Mum' } });
  expect(blank.status()).toBe(400);
  expect((await blank.json()).errors[0].field).toBe('message');
});
