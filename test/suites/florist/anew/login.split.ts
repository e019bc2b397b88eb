import { expect, type Page, test } from '@playwright/test';

const EMAIL = 'iris@example.test';

const loginPage = (page: Page) => ({
  password: page.getByLabel('Password'),
  error: page.locator('p[role=alert]'),
  async submit(password: string) {
    await page.getByLabel('Email').fill(EMAIL);
    await this.password.fill(password);
    await page.getByRole('button', { name: 'Log in' }).click();
  },
});

test.beforeEach(({ page }) => page.goto('/login'));

test('a wrong password is refused, and the right one then taken', async ({ page }) => {
  const login = loginPage(page);
  await login.submit('wrong');
  await expect(login.error).toBeVisible();
  expect(await login.error.textContent()).toBe('Wrong email or password');
  await login.submit(process.env.SHOP_PASSWORD ?? '');
  await expect(login.error).toHaveCount(0);
  await expect(page.getByRole('heading', { name: 'Welcome back, Iris Blom', exact: true })).toBeVisible();
  expect(new URL(page.url()).pathname).toBe('/account');
});

test('a customer logs out', async ({ page }) => {
  const login = loginPage(page);
  await login.submit(process.env.SHOP_PASSWORD ?? '');
  await page.getByRole('button', { name: 'Log out' }).click();
  await page.goto('/account');
  await expect(login.password).toBeVisible();
  expect(page.url()).toMatch(/login/);
});
