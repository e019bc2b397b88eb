import { expect, test } from './vault';

test('a secret is refused to a token that was never issued', async ({ vault }) => {
  const response = await vault.as('never-issued').get('secret/data/shop/db');
  expect(response.status()).toBe(403);
  const { errors } = await response.json();
  expect(errors).toHaveLength(1);
  expect(errors[0]).toBe('permission denied');
});
