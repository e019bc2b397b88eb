import { expect, test } from '@playwright/test';

test('opens the door', async ({ page }) => {
  await page.goto('/door');
  await page.getByLabel('Door code').fill('4071');
  await page.getByRole('button', { name: 'Open' }).click();
  await expect(page.getByRole('status')).toHaveText('Open');
});
