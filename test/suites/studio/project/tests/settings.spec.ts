import { expect, test } from '@playwright/test';

test('the settings are kept', async ({ page }) => {
  await page.goto('/settings');
  await page.getByRole('button', { name: 'Go' }).click();
  expect(JSON.parse(await page.evaluate(() => localStorage.settings))).toEqual({ theme: 'dark', zoom: 2 });
});
