import { expect, test } from '@playwright/test';

test('finds rooms', async ({ request }) => {
  const answer = await request.get('/api/search?q=Ga');
  expect(await answer.json()).toEqual(['Garden', 'Gate house']);
});
