import { expect, test } from '@playwright/test';

test('signing out ends the session', async ({ page }) => {
  await page.goto('/desk');
  await expect(page).toHaveTitle('Site');
  await page.getByRole('button', { name: 'Go' }).click();
  await page.waitForURL('/login');
  await page.goto('/account');
  await page.waitForURL('**/login');
});
