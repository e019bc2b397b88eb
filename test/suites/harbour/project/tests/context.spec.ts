import { expect, test } from '@playwright/test';

test('a row has a context menu', async ({ page }) => {
  await page.goto('/context');
  await page.getByRole('button', { name: 'Start' }).click();
  await page.locator('#row').click({ button: 'right' });
  await expect(page.locator('menu')).toBeVisible();
});
