const { randomUUID } = require('node:crypto');
const { test, expect } = require('../lib/expect');
const library = require('../data/library.json');

test('places a hold', async ({ page }) => {
  const note = `monitor ${randomUUID()}`;
  await page.goto(`/books/${library.books[0].isbn}`);
  await page.getByLabel('Note for the desk').fill(note);
  await page.getByRole('button', { name: 'Place hold' }).click();

  await expect(page).toHaveURL(/\/holds\/[0-9a-f-]{36}$/);
  await expect(page.locator('#reference')).toHaveText(page.url().split('/').pop());
  await expect(page.locator('.note')).toHaveText(note);
  await expect(page.locator('#fee')).toHaveText(library.holdFee);
  await expect(page.getByRole('status')).toHaveText('Ready for pickup');
});
