import { expect, test } from '@playwright/test';

test('counts the free beds', async ({ page }) => {
  await page.goto('/beds');
  await page.waitForLoadState('networkidle', { timeout: 2000 });
  await expect(page.getByTestId('beds')).toHaveText('12 beds free');
});
