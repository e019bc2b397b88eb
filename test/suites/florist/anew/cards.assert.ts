import assert from 'node:assert/strict';
import { test } from '@playwright/test';

test('a card is written, changed and thrown away', async ({ request }) => {
  const login = await request.post('/api/v2/tokens', { data: { password: process.env.SHOP_PASSWORD } });
  assert.equal(login.status(), 200);
  const { token } = await login.json();
  const options = { headers: { authorization: `Bearer ${token}` } };

  const message = `Happy birthday ${Date.now()}`;
  const created = await request.post('/api/v2/cards', { ...options, data: { to: 'Mum', message } });
  assert.equal(created.status(), 201);
  const { id, createdAt: _createdAt, ...card } = await created.json();
  const url = `/api/v2/cards/${id}`;
  try {
    assert.ok(id);
    assert.deepEqual(card, { to: 'Mum', message, printed: false });
    await request.patch(url, { ...options, data: { message: 'Get well soon' }, failOnStatusCode: true });
    assert.equal((await (await request.get(url, options)).json()).message, 'Get well soon');
  } finally {
    assert.equal((await request.delete(url, options)).status(), 204);
  }
  assert.equal((await request.get(url, options)).status(), 404);
});
