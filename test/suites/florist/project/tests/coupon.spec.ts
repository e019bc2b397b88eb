import { expect, test } from '@playwright/test';

test.beforeEach(async ({ page }) => {
  await page.goto('/shop');
  await page.locator('.product', { hasText: 'Red roses' }).locator('.add').click();
  await page.waitForSelector('.toast');
  await page.goto('/cart');
});

test('a coupon takes a tenth off', async ({ page }) => {
  const before = parseFloat((await page.locator('.total').innerText()).slice(1));
  await page.fill('.input-coupon', 'SPRING10');
  await page.click('.apply');
  await page.waitForTimeout(300);
  const after = parseFloat((await page.locator('.total').innerText()).slice(1));
  expect(after).toBeCloseTo(before * 0.9, 2);
  await expect(page.locator('.error')).toHaveCount(0);
});

test('an unknown coupon is refused', async ({ page }) => {
  await page.fill('.input-coupon', 'NOPE');
  await page.click('.apply');
  await expect(page.locator('.error')).toContainText('Unknown coupon');
  await expect(page.locator('.total')).toHaveText('€24.50');
});
