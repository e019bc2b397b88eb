import { expect, test } from '@playwright/test';

test('a heavy parcel is turned down', async ({ page }) => {
  await page.goto('/');
  await page.getByLabel('Kilos').fill('31');
  await page.getByRole('button', { name: 'Quote' }).click();
  await expect(page.locator('.toast-text')).toContainText('30 kg at most');
  await expect(page.getByLabel('Price')).toBeEmpty();
});
