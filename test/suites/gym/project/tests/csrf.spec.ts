import { expect, test } from '@playwright/test';

test('checks in', async ({ request }) => {
  const answer = await request.post('/api/check-in');
  expect((await answer.json()).state).toBe('in');
});
