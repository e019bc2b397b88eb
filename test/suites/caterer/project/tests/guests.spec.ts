import { expect, test } from '@playwright/test';

test('a quote follows the number of guests', async ({ page }) => {
  await page.goto('/guests');
  const guests = page.getByRole('slider', { name: 'Guests' });
  await guests.fill('14');
  await expect(guests).toHaveValue('14');
  await page.getByRole('button', { name: 'Get a quote' }).click();
  await expect(page.getByRole('status')).toHaveText('Quote: £252');
});
