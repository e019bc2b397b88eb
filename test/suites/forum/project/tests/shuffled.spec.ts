import { expect, test } from '@playwright/test';

test('the rules are among the picks', async ({ page }) => {
  await page.goto('/picks');
  await expect(page.locator('.pick')).toHaveCount(5);
  await expect(page.locator('.pick', { hasText: 'House rules' }).locator('small')).toHaveText('pinned');
});
