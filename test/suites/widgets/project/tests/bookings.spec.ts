import { expect, test } from '@playwright/test';

test('a booking is cancelled only when confirmed', async ({ page }) => {
  await page.goto('/bookings');
  const crane = page.locator('#bookings li', { hasText: 'Crane' });
  await crane.getByRole('button').click();
  await page.getByRole('button', { name: 'Keep it' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await crane.getByRole('button').click();
  await page.getByRole('button', { name: 'Cancel it' }).click();
  await expect(page.locator('#swal2-content')).toHaveText('£40 is on its way back');
  await expect(page.locator('.swal2-icon.swal2-success')).toBeVisible();
  await expect(page.getByRole('listitem')).toContainText(['Slipway', 'Tender']);
});
