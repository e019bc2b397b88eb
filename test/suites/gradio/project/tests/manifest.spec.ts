import { expect, test } from '@playwright/test';

test("a manifest's parcels are counted", async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Manifest' }).click();
  const buffer = Buffer.from('code\nPR-1\nPR-2\n');
  await page.locator('input[type=file]').setInputFiles({ name: 'monday.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByRole('cell', { name: 'monday.csv' })).toBeVisible();
  await expect(page.getByLabel('Parcels')).toHaveValue('2');
});
