import { createHash, randomBytes } from 'node:crypto';
import { expect, test } from '@playwright/test';

test('a code is good for one token', async ({ request }) => {
  const [state, verifier] = [randomBytes(12), randomBytes(32)].map((bytes) => bytes.toString('base64url'));
  const params = { state, code_challenge: createHash('sha256').update(verifier).digest('base64url') };
  const redirect = await request.get('/oauth/authorize', { params, maxRedirects: 0 });
  const back = new URL(redirect.headers().location, 'http://client').searchParams;
  expect(back.get('state')).toBe(state);
  const redeem = () => request.post('/oauth/token', { form: { code: back.get('code') ?? '', code_verifier: verifier } });
  expect((await (await redeem()).json()).scope).toBe('berths:read');
  expect((await redeem()).status()).toBe(400);
});
