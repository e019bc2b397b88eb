import { expect, test } from '@playwright/test';

test('a cabin is cancelled', async ({ page }) => {
  await page.goto('/cabins');
  await page.getByLabel('Name').fill('Cabin 4');
  await page.getByRole('button', { name: 'Go' }).click();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('listitem').filter({ hasText: 'Cabin 4' })).not.toBeVisible();
});
