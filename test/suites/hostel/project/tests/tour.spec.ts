import { expect, test } from '@playwright/test';

test('books with no error', async ({ page }) => {
  await page.goto('/tour');
  await page.getByRole('button', { name: 'Book' }).click();
  await expect(page.getByRole('status')).toHaveText('Booked');
  await expect(page.getByRole('dialog')).toBeHidden();
});
