import { expect, test as setup } from '@playwright/test';

setup('sign in', async ({ page }) => {
  await page.goto('/user/login');
  await page.getByLabel('Username or Email Address').fill(process.env.FORGE_USER ?? '');
  await page.getByLabel('Password').fill(process.env.FORGE_PASSWORD ?? '');
  await page.getByRole('button', { name: 'Sign In', exact: true }).click();
  await expect(page).toHaveTitle(/Dashboard/);
  await page.context().storageState({ path: '.auth/rita.json' });
});
