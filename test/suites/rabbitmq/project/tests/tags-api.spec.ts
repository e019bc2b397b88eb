import { expect, test } from '@playwright/test';

test('the shipping service has no more rights than it needs', async ({ request }) => {
  const users = await (await request.get('/api/users')).json();
  const shipping = users.find(({ name }) => name === 'shipping');
  expect(shipping.tags).toBe('monitoring,management');
  const admins = users.filter(({ tags }) => tags.split(',').includes('administrator'));
  expect(admins.map(({ name }) => name)).toEqual(['monitor']);
});
