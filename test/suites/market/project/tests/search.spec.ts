import { expect, test } from '@playwright/test';

test('searching finds honey', async ({ page }) => {
  await page.goto('/');
  await page.getByLabel('Search').click();
  await page.getByLabel('Search').fill('hon');
  await page.getByLabel('Search').press('Enter');
  await expect(page.getByRole('listitem')).toHaveText(['honey']);
});
