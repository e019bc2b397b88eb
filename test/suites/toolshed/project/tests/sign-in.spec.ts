import { expect, test } from '@playwright/test';

test('a wrong password is refused', async ({ page }) => {
  await page.goto('/loans');
  await expect(page).toHaveURL('/sign-in');
  await page.getByLabel('Name').fill('Monitor');
  await page.getByLabel('Password').fill('not-the-one');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByRole('main').getByRole('alert')).toHaveText('Wrong name or password');
});
