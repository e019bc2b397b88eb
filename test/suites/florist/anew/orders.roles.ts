import { expect, test } from '@playwright/test';

test('orders are listed, narrowed and opened', async ({ page }) => {
  await page.goto('/orders');
  const rows = page.getByRole('row').filter({ has: page.getByRole('button', { name: 'Details' }) });
  await expect(rows).toHaveCount(3);
  await expect(rows.nth(1).getByRole('cell')).toHaveText(['A-1002', /\d{4}-\d\d-\d\d/, 'Shipped', '€26.00', 'Details']);

  const delivered = page.getByRole('tab', { name: 'Delivered', exact: true });
  await delivered.click();
  await expect(delivered).toHaveAttribute('aria-selected', 'true');
  await expect(rows.locator('td:nth-child(3)')).toHaveText(['Delivered', 'Delivered']);

  await rows.first().getByRole('button').click();
  const dialog = page.getByRole('dialog', { name: 'Order A-1001', exact: true });
  await expect(dialog).toBeVisible();
  await expect(dialog.getByRole('listitem')).toHaveCount(2);
  await dialog.getByRole('button', { name: 'Close' }).click();
  await expect(dialog).toBeHidden();
});
