import { expect, test } from '@playwright/test';

test('signs out', async ({ page }) => {
  await page.goto('/sign-in');
  await expect(page.getByTestId('head')).toHaveText('Gym');
  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByRole('status')).toHaveText('Signed out');
  await page.goto('/private');
  await expect(page.getByRole('heading')).toHaveText('Please sign in');
});
