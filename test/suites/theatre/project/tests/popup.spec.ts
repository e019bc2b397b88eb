import { expect, test } from '@playwright/test';

test('shows the ticket', async ({ page }) => {
  await page.goto('/booking');
  await page.getByRole('link', { name: 'Show ticket' }).click();
  await expect(page).toHaveURL(/\/ticket$/);
  await expect(page.getByTestId('seat')).toHaveText('Row C, seat 14');
});
