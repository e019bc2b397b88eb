import { expect, test } from '@playwright/test';

test('a car is for sale', async ({ page }) => {
  await page.goto('/welcome');
  await page.getByRole('button', { name: 'Go' }).click();
  await page.goto('/cars/1');
  await expect(page.getByRole('status')).toHaveText('For sale');
});
