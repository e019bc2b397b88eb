import { expect, test } from '@playwright/test';

const LINKS = ['Shop', 'Orders', 'Account'];

test('the shop loads', async ({ page }) => {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const response = await page.goto('/shop', { waitUntil: 'domcontentloaded' });
  expect(response).not.toBeNull();
  expect(response?.status()).toEqual(200);
  await expect(page).toHaveTitle(/^Petal & Stem$/);
  await expect(page.locator('main h1')).toHaveText(/^Flowers$/);

  const links = page.locator('header nav a');
  await expect(links).toHaveCount(LINKS.length);
  for (const [i, name] of LINKS.entries()) await expect(links.nth(i)).toHaveText(name);
  expect(await links.nth(2).getAttribute('href')).toBe('/login');
  await expect(page.locator('footer')).toContainText(/All rights reserved/);
  await expect.poll(() => page.locator('#grid > li').count()).toBe(4);
  await expect(page.locator('#grid > li', { hasText: 'Sunflowers' }).locator('button')).toHaveAttribute('disabled', '');
  expect(errors).toEqual([]);
});
