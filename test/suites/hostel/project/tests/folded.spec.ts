import { expect, test } from '@playwright/test';

test('shows the rules', async ({ page }) => {
  await page.goto('/rules');
  await expect(page.getByText('Quiet after ten')).toBeVisible();
});
