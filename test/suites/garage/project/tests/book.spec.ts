import { expect, test } from '@playwright/test';

test('a service is booked', async ({ page }) => {
  await page.goto('/book');
  await page.getByLabel('Plate').fill('AB 123');
  await page.getByLabel('Phone').fill('020 7946 0000');
  await page.getByLabel('Fuel').selectOption('Diesel');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByRole('status')).toHaveText('Booked');
});
