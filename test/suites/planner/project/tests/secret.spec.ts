import { expect, test } from '@playwright/test';

test('no view shows a key', async ({ page }) => {
  await page.goto('/members');
  await page.getByTestId('open').click();
  await expect(page.getByRole('heading')).toHaveText('Members');
  await expect(page.locator('body')).not.toContainText('sk_live');
  await page.getByRole('button', { name: 'Log' }).click();
  await expect(page.getByRole('heading')).toHaveText('Log');
  await expect(page.getByRole('table')).toBeVisible();
  await expect(page.locator('body')).not.toContainText('sk_live');
});
