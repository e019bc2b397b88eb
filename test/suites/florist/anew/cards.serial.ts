import { expect, test } from '@playwright/test';

test.describe
  .serial('a card', () => {
    let headers: Record<string, string>;
    let url: string;

    test.beforeAll(async ({ request }) => {
      const login = await request.post('/api/v2/tokens', { data: { password: process.env.SHOP_PASSWORD } });
      expect(login.status()).toBe(200);
      headers = { Authorization: `Bearer ${(await login.json()).token}` };
    });

    test('is written', async ({ request }) => {
      const created = await request.post('/api/v2/cards', { headers, data: { to: 'Mum', message: 'Happy birthday' } });
      expect(created.status()).toBe(201);
      const card = await created.json();
      expect(card).toEqual(expect.objectContaining({ to: 'Mum', message: 'Happy birthday', printed: false }));
      expect(card.id).toMatch(/^[0-9a-f-]{36}$/);
      url = `/api/v2/cards/${card.id}`;
    });

    test('is changed', async ({ request }) => {
      const changed = await request.patch(url, { headers, data: { message: 'Get well soon' } });
      expect(changed.status()).toBe(200);
      const { message } = await request.get(url, { headers }).then((response) => response.json());
      expect(message).toBe('Get well soon');
    });

    test('is thrown away', async ({ request }) => {
      expect((await request.delete(url, { headers })).status()).toBe(204);
      expect((await request.get(url, { headers })).status()).toBe(404);
    });
  });
