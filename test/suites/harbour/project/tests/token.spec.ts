import { expect, test } from '@playwright/test';

test("a token names the pilot's role and lasts a quarter of an hour", async ({ request }) => {
  const { token } = await (await request.post('/api/token')).json();
  const claims = JSON.parse(Buffer.from(token.split('.')[1], 'base64url').toString());
  expect(claims.sub).toBe('ines');
  expect(claims.role).toBe('pilot');
  expect(claims.exp - claims.iat).toBe(900);
});
