import { expect, test } from './vault';

test('a token for the shop reads only what it should, until it is revoked', async ({ vault }) => {
  const { auth } = await vault.write('auth/token/create', { policies: ['shop'], ttl: '10m' });
  expect(auth.client_token).toMatch(/^s\.\w{24}$/);
  expect(auth.policies).toEqual(['default', 'shop']);
  expect(auth.lease_duration).toBe(600);

  const shop = vault.as(auth.client_token);
  expect((await shop.read('secret/data/shop/db')).data.host).toBe('db-1');
  expect((await shop.get('secret/data/payroll/bank')).status()).toBe(403);

  await vault.post('auth/token/revoke', { token: auth.client_token });
  expect((await shop.get('secret/data/shop/db')).status()).toBe(403);
});
