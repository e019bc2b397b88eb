import { expect, type Page, test } from '@playwright/test';

async function logIn(page: Page, password: string) {
  await page.getByLabel('Email').fill('iris@example.test');
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Log in' }).click();
}

test('a customer logs in and out', async ({ page }) => {
  const password = process.env.SHOP_PASSWORD;
  if (!password) throw new Error('SHOP_PASSWORD is not set');

  await page.goto('/login');
  await logIn(page, 'wrong');
  await expect(page.getByRole('alert')).toHaveText('Wrong email or password');

  await logIn(page, password);
  await expect(page).toHaveURL(/\/account/);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Welcome back, Iris Blom');
  await expect(page.getByRole('alert')).toBeHidden();

  await page.getByRole('button', { name: 'Log out' }).click();
  await page.goto('/account');
  await expect(page).toHaveURL('/login');
  await expect(page.getByLabel('Password')).toBeVisible();
});
