import { expect, test } from '@playwright/test';

test.describe.configure({ mode: 'serial' });

const tokens = { old: '', fresh: '', refresh: '' };
const bearer = (token: string) => ({ headers: { Authorization: `Bearer ${token}` } });

test('signing in gives a token', async ({ request }) => {
  const response = await request.post('/api/login', { data: { user: 'maud', password: process.env.KEEPER_PASSWORD } });
  expect(response.status()).toBe(200);
  const body = await response.json();
  expect(body.tokenType).toBe('Bearer');
  expect(body.expiresIn).toBeGreaterThanOrEqual(300);
  Object.assign(tokens, { old: body.accessToken, refresh: body.refreshToken });
});

test('refreshing gives another', async ({ request }) => {
  const response = await request.post('/api/refresh', { data: { token: tokens.refresh } });
  tokens.fresh = (await response.json()).accessToken;
  expect(tokens.fresh).not.toBe(tokens.old);
});

test('the old token is refused', async ({ request }) => {
  expect((await request.get('/api/me', bearer(tokens.old))).status()).toBe(401);
});

test('the new token is taken', async ({ request }) => {
  const response = await request.get('/api/me', bearer(tokens.fresh));
  expect(response.status()).toBe(200);
  expect(await response.json()).toEqual({ userName: 'maud', roles: ['keeper'] });
});
