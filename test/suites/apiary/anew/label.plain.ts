import { expect, test } from '@playwright/test';

test('a label needs both fields', async ({ page }) => {
  await page.goto('/label');
  await page.getByRole('button', { name: 'Print' }).click();
  await expect(page.locator('.ui-note')).toHaveText('Fill in both');
  await page.getByLabel('Honey').fill('Heather');
  await page.getByRole('button', { name: 'Print' }).click();
  await expect(page.locator('.ui-note')).toHaveText('Fill in both');
});
