import { expect, test } from '@playwright/test';

test('Tab does not close the dialog', async ({ page }) => {
  await page.goto('/tasks');
  await page.getByTestId('open').click();
  for (let i = 0; i < 4; i++) {
    await page.keyboard.press('Tab');
    await expect(page.getByRole('dialog')).toBeVisible();
  }
});
