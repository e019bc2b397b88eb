import { expect, test as setup } from '@playwright/test';

setup('sign in', async ({ page }) => {
  await page.goto('/#/login');
  await page.locator('[name=username]').fill('gardener');
  await page.locator('[name=password]').fill(process.env.NURSERY_PASSWORD ?? '');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByText('Head gardener')).toBeVisible();
  await page.context().storageState({ path: 'playwright/.auth/gardener.json' });
});
