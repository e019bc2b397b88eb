import { expect, test } from '@playwright/test';

test('a setting of the last release is still read', async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem('looks', JSON.stringify({ dark: true })));
  await page.goto('/looks');
  await page.getByTestId('open').click();
  await expect(page.getByRole('status')).toHaveText('Theme: dark');
});
