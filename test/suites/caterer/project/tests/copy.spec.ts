import { expect, test } from '@playwright/test';

test('a dish is duplicated', async ({ page }) => {
  await page.goto('/dishes');
  const row = page.getByRole('row', { name: 'Nut roast' });
  await row.getByRole('button', { name: 'Duplicate' }).click();
  await expect(page.locator('tbody th').last()).toHaveText('Nut roast (copy)');
});
