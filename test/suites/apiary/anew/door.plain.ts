import { expect, test } from '@playwright/test';

test('a wrong password is refused', async ({ page }) => {
  await page.goto('/door');
  await page.getByLabel('User').fill('maud');
  await page.getByLabel('Password').fill('guess');
  await page.getByRole('button', { name: 'Enter' }).click();
  await expect(page.locator('.ui-note')).toHaveText('Not known');
});

test('a stranger is refused', async ({ page }) => {
  await page.goto('/door');
  await page.getByLabel('User').fill('nobody');
  await page.getByLabel('Password').fill('guess');
  await page.getByRole('button', { name: 'Enter' }).click();
  await expect(page.locator('.ui-note')).toHaveText('Not known');
});
