import { expect, test } from '@playwright/test';

test('a seed is listed once', async ({ page }) => {
  await page.goto('/seeds');
  await page.getByLabel('Seed').fill('Leek');
  await page.getByRole('button', { name: 'Add' }).click();
  await page.getByRole('button', { name: 'Add' }).click();
  await page.getByTestId('open').click();
  await expect(page.getByRole('listitem')).toHaveCount(1);
});
