import { createPublicKey, verify } from 'node:crypto';
import { expect, test } from '@playwright/test';
import { authorize, SHOP } from './oauth';

test('a sign-in gives a signed identity', async ({ request }) => {
  const { back, state, nonce, form } = await authorize(request, 'openid email');
  expect(back.get('state')).toBe(state);
  const tokens = await (await request.post('/token', { headers: SHOP, form })).json();
  const [head, body, signature] = tokens.id_token.split('.');
  const { keys } = await (await request.get('/jwks')).json();
  const key = createPublicKey({ key: keys[0], format: 'jwk' });
  expect(verify('sha256', Buffer.from(`${head}.${body}`), key, Buffer.from(signature, 'base64url'))).toBe(true);
  const claims = JSON.parse(Buffer.from(body, 'base64url').toString());
  expect(claims).toMatchObject({ sub: 'monitor', aud: 'shop', nonce });
  const me = await request.get('/me', { headers: { authorization: `Bearer ${tokens.access_token}` } });
  expect(await me.json()).toEqual({ sub: 'monitor', email: 'monitor@shop.example' });
});
