import { expect, test } from '@playwright/test';

test('Escape closes the dialog', async ({ page }) => {
  await page.goto('/tasks');
  await page.getByTestId('open').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(dialog).not.toBeVisible();
});
