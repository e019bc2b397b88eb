import { expect, test } from '@playwright/test';
import { signIn } from './support/sign-in';

test('signing out ends the session', async ({ page }) => {
  await signIn(page);
  await page.getByRole('link', { name: 'Log out' }).click();
  await expect(page.getByRole('heading', { name: 'Logged out' })).toBeVisible();

  await page.goto('/admin/shop/product/');
  await expect(page).toHaveURL(/\/admin\/login\//);
});
