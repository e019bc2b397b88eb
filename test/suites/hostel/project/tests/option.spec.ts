import { expect, test } from '@playwright/test';

test('includes the tax', async ({ page }) => {
  await page.goto('/country');
  await page.getByLabel('Country').selectOption('ch');
  await expect(page.getByRole('status')).toHaveText('Tax included');
});
