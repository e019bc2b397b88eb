import { expect, test } from '@playwright/test';

test('prices a year', async ({ page }) => {
  await page.goto('/plans');
  await page.getByRole('radio', { name: 'Yearly' }).check();
  await expect(page.getByRole('status')).toHaveText('€300');
});
