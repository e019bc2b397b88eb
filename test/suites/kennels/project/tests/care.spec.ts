import { expect, test } from '@playwright/test';

test('the care plan shows diets and medicine', async ({ page }) => {
  await page.goto('/care');
  await expect(page.locator('.mat-tab-label-active')).toHaveText('Walks');

  await page.locator('.mat-tab-label').nth(1).click();
  const chips = page.locator('.mat-chip');
  await expect(chips).toHaveCount(3);
  for (const diet of ['No grain', 'No chicken', 'Soft food']) {
    await expect(chips.filter({ hasText: diet })).toBeVisible();
  }

  await page.locator('.mat-tab-label').nth(2).click();
  await page.locator('.mat-expansion-panel-header').click();
  await expect(page.locator('.dose')).toBeVisible();
  await expect(page.locator('.dose')).toHaveText('2 tablets with breakfast');
});
