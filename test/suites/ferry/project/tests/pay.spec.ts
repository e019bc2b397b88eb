import { expect, test } from '@playwright/test';

test('a ticket is paid', async ({ page }) => {
  await page.goto('/pay');
  await expect(page).toHaveTitle('Site');
  await page.getByRole('button', { name: 'Go' }).click();
  await page.waitForURL(/tickets\/\d+\/paid/);
});
