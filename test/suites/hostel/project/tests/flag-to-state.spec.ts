import { expect, test } from '@playwright/test';

test('knows the member', async ({ request }) => {
  const member = await (await request.get('/api/member')).json();
  expect(member.active).toBe(true);
});
