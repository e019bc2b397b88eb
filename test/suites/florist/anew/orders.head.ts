import { expect, test } from '@playwright/test';

test('orders are listed, narrowed and opened', async ({ page }) => {
  await page.goto('/orders');
  const rows = page.getByRole('table').getByRole('row');
  await expect(rows).toHaveCount(3 + 1);
  const second = rows.nth(2);
  for (const name of ['A-1002', 'Shipped', '€26.00']) {
    await expect(second.getByRole('cell', { name, exact: true })).toBeVisible();
  }

  await page.getByRole('tablist').getByText('Delivered').click();
  await expect(page.getByRole('tab', { name: 'Delivered', exact: true, selected: true })).toBeVisible();
  await expect(rows).toHaveCount(2 + 1);
  await expect(page.getByRole('cell', { name: 'Delivered', exact: true })).toHaveCount(2);

  await rows.nth(1).getByRole('button', { name: 'Details' }).click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveAccessibleName('Order A-1001');
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(2);
  await page.getByRole('button', { name: 'Close' }).click();
  await expect(page.getByRole('dialog')).not.toBeAttached();
});
