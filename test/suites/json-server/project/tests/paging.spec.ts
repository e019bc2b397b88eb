import { expect, test } from '@playwright/test';

test('the catalogue comes in pages', async ({ request }) => {
  const response = await request.get('/books?_page=2&_limit=5');
  const books = await response.json();
  expect(books.map((book) => book.title)).toEqual(['Fjord', 'Grove', 'Heath', 'Inlet', 'Juniper']);
  expect(response.headers()['x-total-count']).toBe('12');
  expect(response.headers().link).toContain('rel="next"');
});
