import { expect, test } from '@playwright/test';

test('the dearest books come first', async ({ request }) => {
  const response = await request.get('/books', { params: { _sort: 'price', _order: 'desc', _limit: 3 } });
  const books = await response.json();
  expect(books.map((book) => book.title)).toEqual(['Fjord', 'Kelp', 'Dunes']);
});
