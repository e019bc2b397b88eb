import { expect, test } from '@playwright/test';
import { bodyOf } from './support/http';

test('a refreshed token replaces the old one', async ({ request, playwright, baseURL }) => {
  const as = ({ accessToken }) =>
    playwright.request.newContext({ baseURL, extraHTTPHeaders: { Authorization: `Bearer ${accessToken}` } });
  const data = { user: 'maud', password: process.env.KEEPER_PASSWORD };
  const first = await bodyOf(request.post('/api/login', { data }));
  expect(first.tokenType).toBe('Bearer');
  expect(first.expiresIn).toBeGreaterThan(299);

  const second = await bodyOf(request.post('/api/refresh', { data: { token: first.refreshToken } }));
  expect(second.accessToken === first.accessToken).toBe(false);

  const [current, stale] = [await as(second), await as(first)];
  const { userName, roles } = await bodyOf(current.get('/api/me'));
  expect(userName).toBe('maud');
  expect(roles).toEqual(expect.arrayContaining(['keeper']));
  expect(roles.includes('admin')).toBe(false);
  await bodyOf(stale.get('/api/me'), 401);
  await Promise.all([current.dispose(), stale.dispose()]);
});
