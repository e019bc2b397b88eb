import { expect, test as setup } from '@playwright/test';

setup('sign in', async ({ page }) => {
  await page.goto('/');
  await page.locator('[name=username]').fill('monitor');
  await page.locator('[name=password]').fill(process.env.BROKER_PASSWORD!);
  await page.getByRole('button', { name: 'Login' }).click();
  await expect(page.getByRole('button', { name: 'Log out' })).toBeVisible();
  await page.context().storageState({ path: '.auth/monitor.json' });
});
