import { expect, test } from '@playwright/test';

test('a cart is filled, changed and emptied', async ({ page }) => {
  await page.goto('/shop');
  await page.locator('.product', { hasText: 'Tulip mix' }).locator('.add').click();
  await expect(page.locator('.toast')).toHaveText('Tulip mix added to your cart');
  await expect(page.locator('.count')).toHaveText('1');

  await page.click('.cart-link');
  await expect(page.locator('.line')).toHaveCount(1);
  await expect(page.locator('.line-name')).toHaveText('Tulip mix');
  await page.fill('.quantity', '3');
  await page.press('.quantity', 'Tab');
  await expect(page.locator('.line-total')).toHaveText('€36.00');
  await expect(page.locator('.total')).toHaveText('€36.00');

  await page.click('.remove');
  await expect(page.locator('.empty')).toBeVisible();
  await expect(page.locator('.line')).toHaveCount(0);
});
