import { expect, test } from '@playwright/test';

test('the first car is for sale', async ({ page }) => {
  await page.goto('/welcome');
  await page.getByRole('button', { name: 'Go' }).click();
  await page.goto('/cars');
  await page.getByRole('link').first().click();
  await expect(page.getByRole('status')).toHaveText('For sale');
});
