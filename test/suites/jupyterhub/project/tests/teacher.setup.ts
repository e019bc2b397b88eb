import { expect, test as setup } from '@playwright/test';

setup('the teacher signs in', async ({ page }) => {
  await page.goto('/hub/login');
  await page.getByLabel('Username:').fill('teacher');
  await page.getByLabel('Password:').fill(process.env.HUB_PASSWORD!);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page).toHaveURL(/\/hub\/home/);
  await page.context().storageState({ path: '.auth/teacher.json' });
});
