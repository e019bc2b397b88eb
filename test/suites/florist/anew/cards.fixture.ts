import { type APIRequestContext, test as base, expect } from '@playwright/test';

const API = '/api/v2';

const test = base.extend<{ api: APIRequestContext }>({
  api: async ({ playwright, request, baseURL }, use) => {
    const login = await request.post(`${API}/tokens`, { data: { password: process.env.SHOP_PASSWORD } });
    expect(login.status(), await login.text()).toBe(200);
    const { token } = await login.json();
    const api = await playwright.request.newContext({
      baseURL,
      extraHTTPHeaders: { Authorization: `Bearer ${token}` },
    });
    await use(api);
    await api.dispose();
  },
});

test('a card is written, changed and thrown away', async ({ api }) => {
  const draft = { to: 'Mum', message: 'Happy birthday' };
  const created = await api.post(`${API}/cards`, { data: draft });
  expect(created.status()).toBe(201);
  const card = await created.json();
  expect(card).toMatchObject({ ...draft, id: expect.stringMatching(/.+/), printed: false });

  const url = `${API}/cards/${card.id}`;
  await expect(await api.patch(url, { data: { message: 'Get well soon' } })).toBeOK();
  expect(await (await api.get(url)).json()).toEqual({ ...card, message: 'Get well soon' });

  expect((await api.delete(url)).status()).toBe(204);
  expect((await api.get(url)).status()).toBe(404);
});
