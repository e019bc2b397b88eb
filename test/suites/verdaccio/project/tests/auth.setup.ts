import { expect, test as setup } from '@playwright/test';

setup('sign in', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Login' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByPlaceholder('Your username').fill(process.env.REGISTRY_USER!);
  await dialog.getByPlaceholder('Your strong password').fill(process.env.REGISTRY_PASSWORD!);
  await dialog.getByRole('button', { name: 'Sign In' }).click();
  await expect(page.locator('#header--button-account')).toBeVisible();
  await page.context().storageState({ path: 'playwright/.auth/member.json' });
});
