import { expect, test } from '@playwright/test';

test.use({ timezoneId: 'America/Los_Angeles' });

test('shows the day of arrival in the west', async ({ page }) => {
  await page.goto('/arrival');
  await expect(page.getByTestId('head')).toHaveText('Hostel');
  await expect(page.locator('time')).toHaveText('4 May');
});
