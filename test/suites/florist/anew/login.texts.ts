import { expect, test } from '@playwright/test';

test('a customer logs in and out', async ({ page }) => {
  const password = page.locator('input[type="password"]');
  const refusal = page.getByText('Wrong email or password', { exact: true });
  await page.goto('/login');
  await page.locator('input[name="email"]').fill('iris@example.test');
  await password.fill('wrong');
  await page.locator('form button').click();
  await expect(refusal).toBeVisible();

  await password.clear();
  await password.fill(process.env.SHOP_PASSWORD as string);
  await page.locator('form button').click();
  await page.waitForURL('**/account');
  await expect(page.getByText('Welcome back, Iris Blom', { exact: true })).toBeVisible();
  await expect(page.locator('[role="alert"]')).toHaveCount(0);

  await page.getByText('Log out').click();
  await expect(password).toBeVisible();
  await page.goto('/account');
  await page.waitForURL(/login/);
  await expect(password).toBeVisible();
});
