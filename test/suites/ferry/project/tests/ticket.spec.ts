import { expect, test } from '@playwright/test';

test('a ticket is downloaded', async ({ page }) => {
  await page.goto('/ticket');
  await expect(page).toHaveTitle('Site');
  const started = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Go' }).click();
  await started;
});
