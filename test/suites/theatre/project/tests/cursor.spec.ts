import { expect, test } from '@playwright/test';

test('lists each show once', async ({ request }) => {
  const ids = [];
  for (let page = 1, pages = 1; page <= pages; page++) {
    const answer = await (await request.get(`/api/season?page=${page}`)).json();
    ids.push(...answer.items.map(({ id }) => id));
    pages = answer.pages;
  }
  expect(ids.length).toBeGreaterThan(2);
  expect(new Set(ids).size).toBe(ids.length);
});
