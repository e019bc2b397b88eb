import { expect, test } from '@playwright/test';

test('an express parcel to Europe is quoted', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Postage' }).click();
  await page.getByLabel('Kilos').fill('2');
  await page.getByLabel('Europe').check();
  await page.getByLabel('Express').check();
  await page.getByRole('button', { name: 'Quote' }).click();
  await expect(page.getByLabel('Price')).toHaveValue('13.00 EUR, days: 1');
});
