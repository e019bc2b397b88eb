import { expect, type Page } from '@playwright/test';

export async function signIn(page: Page) {
  await page.goto('/admin/');
  await page.getByLabel('Username').fill(process.env.MANAGER_NAME ?? '');
  await page.getByLabel('Password').fill(process.env.MANAGER_PASSWORD ?? '');
  await page.getByRole('button', { name: 'Log in' }).click();
  await expect(page.getByRole('heading', { name: 'Site administration' })).toBeVisible();
}
