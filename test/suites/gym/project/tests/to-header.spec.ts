import { expect, test } from '@playwright/test';

test('counts the classes', async ({ request }) => {
  const answer = await request.get('/api/classes');
  expect((await answer.json()).total).toBe(57);
});
