import { expect, test } from './vault';

const HOUR = 3600;

test("the clerk's account has not been widened", async ({ vault }) => {
  const clerk = await vault.read('auth/userpass/users/clerk');
  expect(clerk.policies).toEqual(['shop']);
  expect(clerk.ttl).toBe(HOUR);
  expect(clerk.max_ttl).toBe(8 * HOUR);
  expect(clerk.bound_cidrs).toEqual([]);
});
