import { expect, test } from '@playwright/test';

test('a recipe names its allergens', async ({ page }) => {
  await page.goto('/recipe');
  await expect(page.getByText('Bake for an hour')).toBeVisible();
  await expect(page.getByText('Contains nuts')).toBeVisible();
});
