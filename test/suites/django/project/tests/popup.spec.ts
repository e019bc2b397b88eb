import { expect, test } from '@playwright/test';

test('a category is added without leaving the product form', async ({ page }) => {
  const category = `Gifts ${Math.random().toString(36).slice(2, 8)}`;
  await page.goto('/admin/shop/product/add/');
  await page.getByLabel('Name:').fill('Gift box');

  const opened = page.waitForEvent('popup');
  await page.getByRole('link', { name: 'Add', exact: true }).click();
  const popup = await opened;
  await popup.getByLabel('Name:').fill(category);
  await popup.getByRole('button', { name: 'Save' }).click();

  await expect(page.locator('#id_category option:checked')).toHaveText(category);
  await expect(page.getByLabel('Name:')).toHaveValue('Gift box');
});
