import { expect, test } from './vault';

test('a wrapped answer opens once', async ({ vault }) => {
  const wrapped = await vault.post('sys/wrapping/wrap', { pin: '4711' }, { 'X-Vault-Wrap-TTL': '60' });
  const { token, ttl } = (await wrapped.json()).wrap_info;
  expect(token.startsWith('s.')).toBe(true);
  expect(ttl).toBeLessThanOrEqual(60);

  const first = await vault.write('sys/wrapping/unwrap', { token });
  expect(first.data).toEqual({ pin: '4711' });

  const second = await vault.post('sys/wrapping/unwrap', { token });
  expect(second.status()).toBe(400);
});
