import { expect, test } from '@playwright/test';

test('a book has its details', async ({ request }) => {
  const response = await request.get('/books/3');
  await expect(response).toBeOK();
  const book = await response.json();
  expect(book.id).toBe(3);
  expect(book).toMatchObject({ title: 'Cedar', authorId: 3, price: 14 });
});
