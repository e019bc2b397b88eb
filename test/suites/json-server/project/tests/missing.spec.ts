import { expect, test } from '@playwright/test';

test('a book that is not there is not found', async ({ request }) => {
  const response = await request.get('/books/999');
  expect(response.status()).toBe(404);
  expect(await response.json()).toEqual({});
});
