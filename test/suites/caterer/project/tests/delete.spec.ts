import { expect, test } from '@playwright/test';

test('a dish is deleted', async ({ page }) => {
  await page.goto('/dishes');
  const row = page.getByRole('row', { name: 'Fish pie' });
  page.once('dialog', (dialog) => dialog.accept());
  await row.getByRole('button', { name: 'Delete' }).click();
  await expect(row).toHaveCount(0);
  await expect(page.getByRole('heading', { name: 'Dishes' })).toBeVisible();
});
