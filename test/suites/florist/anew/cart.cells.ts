import { expect, test } from '@playwright/test';

test('a cart is filled, changed and emptied', async ({ page }) => {
  await page.goto('/shop');
  await page.locator('li', { hasText: 'Tulip mix' }).getByText('Add to cart').click();
  await expect(page.getByText('Tulip mix added to your cart', { exact: true })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Cart 1', exact: true })).toBeVisible();

  await page.getByRole('link', { name: 'Cart 1' }).click();
  // The head is a row too.
  await expect(page.getByRole('row')).toHaveCount(2);
  await expect(page.getByRole('cell', { name: 'Tulip mix', exact: true })).toBeVisible();
  await page.getByLabel('Quantity of Tulip mix').fill('3');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('cell', { name: '€36.00', exact: true })).toBeVisible();
  await expect(page.getByTestId('total')).toHaveText('€36.00');

  await page.getByLabel('Remove Tulip mix').click();
  await expect(page.getByRole('main')).toContainText('Your cart is empty');
  await expect(page.getByText('Your cart is empty')).toBeVisible();
  await expect(page.getByRole('row')).toHaveCount(0);
});
