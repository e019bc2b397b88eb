import { expect, test } from '@playwright/test';

test('the shop loads', async ({ page }) => {
  const response = await page.goto('/shop');
  expect(response?.status()).toBe(200);
  expect(await page.title()).toBe('Petal & Stem');
  await expect(page.locator('.title')).toHaveText('Flowers');
  const links = await page.locator('.nav-link').allTextContents();
  expect(links).toEqual(['Shop', 'Orders', 'Account']);
  await expect(page.locator('.nav-link').last()).toHaveAttribute('href', '/login');
  await expect(page.locator('.footer')).toContainText('All rights reserved');
  await expect(page.locator('.product')).toHaveCount(4);
  await expect(page.locator('.product:has-text("Sunflowers") .add')).toBeDisabled();
});
