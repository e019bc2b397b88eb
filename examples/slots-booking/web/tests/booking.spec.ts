import { expect, test } from '@playwright/test';

test('a member books the morning slot', async ({ page }) => {
  await page.goto('/');
  await page.getByLabel('User name').fill(process.env.TEST_USER!);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('button', { name: 'Book 09:30' }).click();

  await expect(page.getByRole('status')).toHaveText('Booking confirmed for 09:30');
  await expect(page.getByTestId('total')).toHaveText('$42.50');
});
