import { expect, test } from '@playwright/test';

test('the parcel is shown', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByTestId('head')).toHaveText('Parcel tracking');
  await page.getByText('Tracking is live').waitFor({ timeout: 1000 });
  await expect(page).toHaveURL(/\/parcels$/);
  await expect(page).toHaveTitle('Parcel delivered | Depot');
  await expect(page.getByRole('heading', { name: 'Welcome back, Ada' })).toBeVisible();
  await expect(page.getByText('Payment confirmed')).toBeVisible();
  await expect(page.getByText('Insured', { exact: true })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Print label' })).toHaveAttribute('href', '/labels/4711.pdf');
  await expect(page.getByTestId('stage')).toHaveClass('stage done');
  await expect(page.getByRole('row').filter({ hasText: 'Lisbon' }).filter({ hasText: 'Arrived' })).toBeVisible();
  expect(await page.getByRole('listitem').count()).toBeGreaterThanOrEqual(5);
  await expect(page.getByRole('button', { name: 'Log out' })).toBeVisible();
  await expect(page.locator('section').filter({ hasText: 'Customs' }).locator('em')).toHaveText('Cleared');
  await expect(page.getByTestId('log')).not.toContainText(/error|failed/);
  await expect(page.locator('.error, .warning')).toHaveCount(0);
  await expect(page.getByText(/out of stock|sold out/)).toBeHidden();
});
