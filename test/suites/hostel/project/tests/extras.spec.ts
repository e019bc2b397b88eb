import { expect, test } from '@playwright/test';

test('pays with extras', async ({ page }) => {
  await page.goto('/checkout');
  await expect(page.getByTestId('head')).toHaveText('Hostel');
  await page.getByLabel('Breakfast').check();
  await page.getByLabel('Voucher').fill('SPRING');
  await page.getByRole('button', { name: 'Pay' }).click();
  await expect(page.getByRole('status')).toHaveText('Paid');
});
