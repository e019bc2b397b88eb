import { expect, test } from '@playwright/test';

test('a customer logs in and out', async ({ page }) => {
  await page.goto('/login');
  await page.fill('.input-email', 'iris@example.test');
  await page.fill('.input-password', 'wrong');
  await page.click('.submit');
  await expect(page.locator('.error')).toBeVisible();
  await expect(page.locator('.error')).toHaveText('Wrong email or password');

  await page.fill('.input-password', process.env.SHOP_PASSWORD ?? '');
  await page.click('.submit');
  await expect(page.locator('.title')).toHaveText('Welcome back, Iris Blom');
  expect(page.url()).toContain('/account');
  await expect(page.locator('.error')).not.toBeVisible();

  await page.click('.logout');
  await page.goto('/account');
  await expect(page).toHaveURL(/login/);
  await expect(page.locator('.input-password')).toBeVisible();
});
