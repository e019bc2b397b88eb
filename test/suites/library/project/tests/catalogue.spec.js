const { test, expect } = require('../lib/expect');
const { books } = require('../data/library.json');

books.forEach((book) => {
  test(`finds ${book.title}`, async ({ page }) => {
    await page.goto(`/catalogue?q=${book.search}`);
    const result = page.locator('.result');
    await expect(result.locator('h2')).toHaveText(book.title);
    await expect(result.locator('.cost')).toShowPence(book.pence);
    await expect(result.locator('.shelfmark')).toHaveText(book.shelf);
  });
});
