const assert = require('node:assert/strict');
const { test, expect } = require('@playwright/test');
const graphql = require('../lib/graphql');
const { books } = require('../data/library.json');

const STOCK = `query Stock($isbn: ID!) {
  book(isbn: $isbn) { title copies { available total } waiting branches { name } }
}`;

test('reports the stock of a book', async ({ request }) => {
  const { data, headers } = await graphql(request, STOCK, { isbn: books[0].isbn });
  expect(headers['cache-control']).toBe('public, max-age=30');
  assert.equal(data.book.title, books[0].title);
  assert.equal(data.book.copies.available, 3);
  assert.deepEqual(data.book.branches.map((branch) => branch.name), ['Central', 'Harbour']);
});
