import { expect, test } from '@playwright/test';

test('the queues can be filtered by name', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('link', { name: 'Queues', exact: true }).click();
  const names = page.locator('table.list tbody td:first-child');
  await expect(names).toHaveText(['invoices', 'orders', 'orders-dead']);
  await page.getByLabel('Filter:').fill('ord');
  await page.getByLabel('Filter:').press('Enter');
  await expect(names).toHaveText(['orders', 'orders-dead']);
});
