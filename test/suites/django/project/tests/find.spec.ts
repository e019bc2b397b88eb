import { expect, test } from '@playwright/test';

test('search, filter and order work together', async ({ page }) => {
  const names = page.locator('tbody th');
  await page.goto('/admin/shop/product/');
  await page.getByRole('textbox', { name: 'Search' }).fill('green');
  await page.getByRole('button', { name: 'Search' }).click();
  await expect(names).toHaveCount(3);

  await page.locator('h3:has-text("By category") + ul').getByRole('link', { name: 'Tea' }).click();
  await expect(page.locator('p.paginator')).toHaveText('2 products');

  await page.getByRole('link', { name: 'Price' }).click();
  await expect(names).toHaveText(['Green Gunpowder', 'Green Sencha']);
  await expect(page.locator('.field-price')).toHaveText(['8.25', '12.50']);
});
