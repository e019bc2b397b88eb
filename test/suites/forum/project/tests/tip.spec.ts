import { expect, test } from '@playwright/test';

test('a tip of any size is doubled', async ({ page }) => {
  const coins = 11 + Math.floor(Math.random() * 400);
  await page.goto('/tip');
  await page.getByLabel('Coins').fill(String(coins));
  await page.getByRole('button', { name: 'Tip' }).click();
  await expect(page.getByRole('status')).toHaveText(`The author gets ${coins * 2} coins`);
});
