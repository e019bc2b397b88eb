import { expect, test } from '@playwright/test';

test('joins the friends', async ({ page }) => {
  await page.goto('/join');
  await page.getByLabel('Name').fill('Zoë Marsh', { timeout: 1000 });
  await page.getByRole('button', { name: 'Join' }).click();
  await expect(page.getByRole('heading')).toHaveText('Welcome, Zoë Marsh');
});
