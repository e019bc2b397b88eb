import { expect, test } from '@playwright/test';

test('a broken draft does no harm', async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem('draft', '{'));
  await page.goto('/welcome');
  await page.getByTestId('open').click();
  await expect(page.getByRole('status')).toHaveText('Welcome');
});
