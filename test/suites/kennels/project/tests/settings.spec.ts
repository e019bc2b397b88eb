import { expect, test } from '@playwright/test';

test('settings are kept', async ({ page }) => {
  await page.goto('/settings');
  await expect(page.locator('mat-slide-toggle input')).not.toBeChecked();
  await page.locator('.mat-slide-toggle-label').click();
  await page.locator('.mat-radio-label', { hasText: 'Three meals' }).click();
  await Promise.all([page.waitForResponse('**/api/settings'), page.locator('.mat-raised-button').click()]);

  await page.reload();
  await expect(page.locator('mat-slide-toggle input')).toBeChecked();
  await expect(page.locator('.mat-radio-checked')).toContainText('Three meals');
});
