import { expect, test } from '@playwright/test';

test('a book comes with its author', async ({ request }) => {
  const book = await (await request.get('/books/2?_expand=author')).json();
  expect(book.title).toBe('Birch');
  expect(book.author.name).toBe('Author Two');
});
