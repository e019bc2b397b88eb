import { expect, test } from '@playwright/test';

test('the theme is kept', async ({ page }) => {
  await page.goto('/stored');
  await page.getByRole('button', { name: 'Go' }).click();
  expect(await page.evaluate(() => localStorage.getItem('theme'))).toBe('dark');
});
