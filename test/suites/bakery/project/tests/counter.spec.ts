import { expect, test } from '@playwright/test';

test('the counter is ready', async ({ page }) => {
  await page.goto('/counter');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.locator('#state', { hasText: /^Paid/ })).toBeVisible();
  await expect(page.getByRole('listitem')).toHaveText(['Rye', 'Spelt', 'Wheat']);
  await expect(page.getByRole('button', { name: 'Refund' })).toBeEnabled();
  await expect(page.getByLabel('Receipt')).toBeChecked();
  await expect(page.getByRole('link', { name: 'Terms' })).toHaveAttribute('href', '/terms');
  expect(Number(await page.getByLabel('Tip').inputValue())).toBe(0);
  await expect(page.locator('#thanks')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});
