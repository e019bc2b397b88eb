import { expect, test } from '@playwright/test';

test('boats can be sorted and filtered', async ({ page }) => {
  await page.goto('/fleet');
  const grid = page.locator('[ref=eCenterContainer]');
  await page.getByText('Fee', { exact: true }).click();
  await expect(grid.locator('[row-index="0"] [col-id=name]')).toHaveText('Petrel');
  await expect(grid.locator('[row-index="11"] [col-id=name]')).toHaveText('Heron');
  await page.getByLabel('Kind Filter Input').fill('Dinghy');
  await expect(grid.getByRole('row')).toHaveCount(3);
});
