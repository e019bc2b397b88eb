import { expect, test } from '@playwright/test';

test('a delivery is booked', async ({ page }) => {
  await page.goto('/delivery');
  await page.getByLabel('Day').fill('2030-03-14');
  await page.getByRole('button', { name: 'Book' }).click();
  await expect(page.getByRole('status')).toHaveText(/^Delivery on Thursday,? 14 March$/);
});
