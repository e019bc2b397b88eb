import { expect, test } from '@playwright/test';

test('a wrong password is turned down', async ({ page }) => {
  await page.goto('/#/login');
  await page.getByLabel('Username').fill('gardener');
  await page.getByLabel('Password').fill('not-the-one');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByRole('alert')).toHaveText('Wrong name or password');
  await expect(page).toHaveURL(/login$/);
});
