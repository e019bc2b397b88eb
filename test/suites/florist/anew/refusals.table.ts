import { expect, test } from '@playwright/test';

const CARDS = '/api/v2/cards';
const CARD = { to: 'Mum', message: 'Hello' };

test('a card needs a token', async ({ request }) => {
  const response = await request.post(CARDS, { data: CARD });
  expect(response.status()).toBe(401);
  expect(await response.json()).toEqual({ error: 'Unauthorized' });
});

for (const field of ['to', 'message']) {
  test(`a card needs its ${field}`, async ({ request }) => {
    const login = await request.post('/api/v2/tokens', { data: { password: process.env.SHOP_PASSWORD } });
    await expect(login).toBeOK();
    const headers = { Authorization: `Bearer ${(await login.json()).token}` };
    const response = await request.post(CARDS, { headers, data: { ...CARD, [field]: undefined } });
    expect(response.status()).toBe(400);
    expect((await response.json()).errors).toEqual([{ field, code: 'required' }]);
  });
}
