import { expect, test } from '@playwright/test';

test('the shop loads', async ({ page }) => {
  const response = await page.goto('/shop');
  expect(response?.status(), 'the page answers').toBe(200);
  await expect(page).toHaveTitle('Petal & Stem');
  await expect(page.getByRole('heading', { name: 'Flowers', exact: true, level: 1 })).toBeVisible();

  const nav = page.getByRole('navigation', { name: 'Main' });
  await expect(nav.getByRole('link')).toHaveText(['Shop', 'Orders', 'Account']);
  await expect(nav.getByRole('link', { name: 'Account' })).toHaveAttribute('href', '/login');
  await expect(page.getByRole('contentinfo')).toContainText('All rights reserved');

  const products = page.getByRole('list', { name: 'Products' }).getByRole('listitem');
  await expect(products).toHaveCount(4);
  await expect(products.filter({ hasText: 'Sunflowers' }).getByRole('button')).toBeDisabled();
});
