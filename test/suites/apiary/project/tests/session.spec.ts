import { expect, test } from '@playwright/test';

test('a refreshed token replaces the old one', async ({ request }) => {
  const login = await request.post('/api/login', { data: { user: 'maud', password: process.env.KEEPER_PASSWORD } });
  expect(login.status()).toBe(200);
  const first = await login.json();
  expect(first.token_type).toBe('Bearer');
  expect(first.expires_in).toBeGreaterThanOrEqual(300);

  const second = await (await request.post('/api/refresh', { data: { token: first.refresh_token } })).json();
  expect(second.access_token).not.toBe(first.access_token);

  const me = await request.get('/api/me', { headers: { Authorization: `Bearer ${second.access_token}` } });
  expect(me.status()).toBe(200);
  const profile = await me.json();
  expect(profile.user_name).toBe('maud');
  expect(profile.roles).toContain('keeper');
  expect(profile.roles).not.toContain('admin');

  const stale = await request.get('/api/me', { headers: { Authorization: `Bearer ${first.access_token}` } });
  expect(stale.status()).toBe(401);
});
