import { expect, test } from '@playwright/test';

test('buys with the keyboard', async ({ page }) => {
  await page.goto('/buy');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('button', { name: 'Buy' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('status')).toHaveText('Bought');
});
