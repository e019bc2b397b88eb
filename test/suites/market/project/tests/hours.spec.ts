import { expect, test } from '@playwright/test';

test('the market is open', async ({ page }) => {
  await page.goto('/hours');
  await page.waitForTimeout(150);
  await expect(page.getByRole('status')).toHaveText('Open');
});
