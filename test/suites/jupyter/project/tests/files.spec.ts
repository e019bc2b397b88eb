import { expect, test } from '@playwright/test';

test('the data folder lists its files', async ({ page }) => {
  await page.goto('/tree');
  await page.getByRole('link', { name: 'data', exact: true }).click();
  await expect(page).toHaveURL(/\/tree\/data$/);
  await expect(page.locator('.item_name', { hasText: '.csv' })).toHaveText(['returns.csv', 'sales.csv']);
});
