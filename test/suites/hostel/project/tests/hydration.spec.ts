import { expect, test } from '@playwright/test';

test('books a bed', async ({ page }) => {
  await page.goto('/book');
  await page.getByRole('button', { name: 'Book' }).click();
  await expect(page.getByRole('status')).toHaveText('Booked');
});
