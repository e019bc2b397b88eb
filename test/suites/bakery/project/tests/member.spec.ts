import { expect, test } from '@playwright/test';

test('a name is kept', async ({ request }) => {
  const name = `Baker ${Date.now()}`;
  const member = await (await request.post('/api/members', { data: { name } })).json();
  expect(member.name).toBe(name);
});
