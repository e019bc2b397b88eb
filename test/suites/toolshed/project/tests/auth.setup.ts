import { expect, test as setup } from '@playwright/test';

setup('sign in', async ({ page }) => {
  await page.goto('/sign-in');
  await page.getByLabel('Name').fill('Monitor');
  await page.getByLabel('Password').fill(process.env.SHED_PASSWORD!);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByRole('heading', { name: 'Tools' })).toBeVisible();
  await page.context().storageState({ path: 'playwright/.auth/member.json' });
});
