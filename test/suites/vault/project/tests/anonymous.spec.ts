import { expect, test } from '@playwright/test';

test('a secret is refused to a caller with no token', async ({ request }) => {
  const response = await request.get('/v1/secret/data/shop/db');
  expect(response.status()).toBe(400);
  expect(await response.json()).toEqual({ errors: ['missing client token'] });
});
