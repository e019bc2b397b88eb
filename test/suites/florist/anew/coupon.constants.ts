import { expect, test } from '@playwright/test';

test.beforeEach(async ({ page }) => {
  await page.goto('/shop');
  await page.locator('.ui-product', { hasText: 'Red roses' }).getByRole('button').click();
  await page.getByText('added to your cart').waitFor();
  await page.getByRole('link', { name: 'Cart' }).click();
  await expect(page.getByTestId('total')).toHaveText('€24.50');
});

test('a coupon takes a tenth off', async ({ page }) => {
  await page.getByRole('textbox', { name: 'Coupon' }).fill('SPRING10');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByTestId('total')).toHaveText('€22.05');
  await expect(page.locator('.ui-error')).toHaveCount(0);
});

test('an unknown coupon is refused', async ({ page }) => {
  await page.getByRole('textbox', { name: 'Coupon' }).fill('NOPE');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByText('Unknown coupon')).toBeVisible();
  await expect(page.getByTestId('total')).toHaveText('€24.50');
});
