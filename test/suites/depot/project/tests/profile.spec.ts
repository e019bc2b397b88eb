import { expect, test } from '@playwright/test';

test('the profile keeps its secrets', async ({ request }) => {
  const profile = await (await request.get('/api/profile')).json();
  expect(profile.name).toBe('Ada');
  expect(profile).not.toHaveProperty('pin');
  expect(profile.salary).toBeUndefined();
});
