import { expect, test } from '@playwright/test';

test('flowers are searched for', async ({ page }) => {
  await page.goto('/shop');
  await page.waitForSelector('.product');
  await page.fill('.search', 'roses');
  await page.click('.search-button');
  await expect(page.locator('.spinner')).toBeHidden();
  const names = await page.locator('.product-name').allTextContents();
  expect(names).toHaveLength(2);
  for (const name of names) expect(name).toContain('roses');

  await page.fill('.search', 'cactus');
  await page.click('.search-button');
  await expect(page.locator('.empty')).toHaveText('No flowers found');
  await expect(page.locator('.product')).toHaveCount(0);
});
