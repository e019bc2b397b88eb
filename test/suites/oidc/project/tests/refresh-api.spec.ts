import { expect, test } from '@playwright/test';
import { authorize, SHOP } from './oauth';

test('a refresh token works once', async ({ request }) => {
  const { form } = await authorize(request, 'openid offline_access');
  const first = await (await request.post('/token', { headers: SHOP, form })).json();
  const refresh = (refresh_token: string) =>
    request.post('/token', { headers: SHOP, form: { grant_type: 'refresh_token', refresh_token } });
  const second = await (await refresh(first.refresh_token)).json();
  expect(second.expires_in).toBe(900);
  expect(second.refresh_token).not.toBe(first.refresh_token);
  expect((await refresh(first.refresh_token)).status()).toBe(400);
});
