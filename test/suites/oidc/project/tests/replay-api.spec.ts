import { expect, test } from '@playwright/test';
import { authorize, SHOP } from './oauth';

test('a code works once, and its reuse ends its token', async ({ request }) => {
  const { form } = await authorize(request, 'openid');
  const { access_token } = await (await request.post('/token', { headers: SHOP, form })).json();
  const headers = { authorization: `Bearer ${access_token}` };
  await expect(await request.get('/me', { headers })).toBeOK();
  const again = await request.post('/token', { headers: SHOP, form });
  expect(again.status()).toBe(400);
  expect((await again.json()).error).toBe('invalid_grant');
  expect((await request.get('/me', { headers })).status()).toBe(401);
});
