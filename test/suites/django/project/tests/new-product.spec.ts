import { expect, test } from '@playwright/test';

test('a product can be added and deleted', async ({ page }) => {
  const name = `Oolong ${Date.now()}`;
  const row = page.locator('#result_list tbody tr', { hasText: name });

  await test.step('add', async () => {
    await page.goto('/admin/shop/product/');
    await page.getByRole('link', { name: 'Add product' }).click();
    await page.getByLabel('Name:').fill(name);
    await page.getByLabel('Category:').selectOption('Tea');
    await page.getByLabel('Price:').fill('9.95');
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await expect(page.locator('.messagelist .success')).toContainText('was added successfully');
    await expect(row.locator('.field-category')).toHaveText('Tea');
    await expect(row.locator('.field-price')).toHaveText('9.95');
  });

  await test.step('delete', async () => {
    await row.getByRole('link', { name }).click();
    await page.getByRole('link', { name: 'Delete' }).click();
    await page.getByRole('button', { name: "Yes, I'm sure" }).click();
    await expect(page.locator('.messagelist .success')).toContainText('was deleted successfully');
    await expect(row).toHaveCount(0);
  });
});
