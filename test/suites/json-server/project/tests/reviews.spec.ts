import { expect, test } from '@playwright/test';

test('a book has its own reviews', async ({ request }) => {
  const response = await request.get('/books/1/reviews');
  expect(response.status()).toBe(200);
  const reviews = await response.json();
  expect(reviews.map((review) => review.stars)).toEqual([5, 4, 3]);
});
