import { expect, test } from '@playwright/test';

test('shows the key with no network', async ({ page, context }) => {
  await page.goto('/offline');
  await expect(page.getByTestId('head')).toHaveText('Hostel');
  await context.setOffline(true);
  await page.getByRole('button', { name: 'Show key' }).click();
  await expect(page.getByRole('status')).toHaveText('Up to date');
});
