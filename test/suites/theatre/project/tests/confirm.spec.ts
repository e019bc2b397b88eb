import { expect, test } from '@playwright/test';

test('cancels a booking', async ({ page }) => {
  await page.goto('/cancel');
  await page.getByRole('button', { name: 'Cancel booking' }).click();
  await expect(page.getByRole('status')).toHaveText('Cancelled');
});
