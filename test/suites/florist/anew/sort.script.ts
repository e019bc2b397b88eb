import { expect, test } from '@playwright/test';

test('flowers are sorted by price', async ({ page }) => {
  await page.goto('/shop');
  await expect(page.locator('.ui-product').first()).toBeVisible();
  await page.locator('select[name=sort]').selectOption('price');
  await page.waitForTimeout(300);
  const prices = await page
    .locator('.ui-price')
    .evaluateAll((all) => all.map((each) => parseFloat(each.textContent?.slice(1) ?? '')));
  expect(prices).toHaveLength(4);
  expect(
    prices.every((price, i) => i === 0 || price >= prices[i - 1]),
    `${prices} should rise`,
  ).toBe(true);
  for (const price of prices) expect(price).toBeGreaterThan(0);
});
