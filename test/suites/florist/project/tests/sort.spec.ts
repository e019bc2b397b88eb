import { expect, test } from '@playwright/test';

test('flowers are sorted by price', async ({ page }) => {
  await page.goto('/shop');
  await page.waitForSelector('.product');
  await page.selectOption('.sort', 'price');
  await page.waitForTimeout(300);
  const texts = await page.locator('.price').allTextContents();
  const prices = texts.map((text) => parseFloat(text.replace('€', '')));
  expect(prices.length).toBe(4);
  for (let i = 1; i < prices.length; i++) {
    expect(prices[i]).toBeGreaterThanOrEqual(prices[i - 1]);
  }
  expect(prices[0]).toBeGreaterThan(0);
});
