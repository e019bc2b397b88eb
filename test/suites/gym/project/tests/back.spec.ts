import { expect, test } from '@playwright/test';

test('keeps a filter on going back', async ({ page }) => {
  await page.goto('/filters');
  await expect(page.getByTestId('head')).toHaveText('Gym');
  await page.getByRole('button', { name: 'Evening' }).click();
  await page.getByRole('link', { name: 'Hours' }).click();
  await page.goBack();
  await expect(page.getByRole('status')).toHaveText('Evening classes');
});
