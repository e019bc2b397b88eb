import { expect, test } from '@playwright/test';

test('stores a review', async ({ request }) => {
  const sent = { text: 'Gripping', stars: 4 };
  const created = await request.post('/api/reviews', { data: sent });
  expect(created.status()).toBe(201);
  const review = await created.json();
  expect(review).toMatchObject(sent);
});
