import { expect, test as setup } from '@playwright/test';

setup('log in', async ({ page }) => {
  await page.goto('/');
  await page.getByLabel('Username').fill(process.env.RED_USER!);
  await page.getByLabel('Password').fill(process.env.RED_PASSWORD!);
  await page.getByRole('button', { name: 'Login' }).click();
  await page.getByRole('link', { name: 'Shipping' }).waitFor();
  await expect(page.getByLabel('Password')).toBeHidden();
  await page.context().storageState({ path: '.auth/editor.json' });
});
