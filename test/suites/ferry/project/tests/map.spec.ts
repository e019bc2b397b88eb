import { expect, test } from '@playwright/test';

test('the map opens in a tab', async ({ page }) => {
  await page.goto('/map');
  await expect(page).toHaveTitle('Site');
  const opened = page.waitForEvent('popup');
  await page.getByRole('button', { name: 'Go' }).click();
  await opened;
});
