import { expect, test } from '@playwright/test';

const SECOND = { '.ui-order-number': 'A-1002', '.ui-badge': 'Shipped', '.ui-order-total': '€26.00' };

test.beforeEach(async ({ page }) => {
  await page.goto('/orders');
});

test('orders are listed', async ({ page }) => {
  const rows = page.locator('tbody tr');
  await expect(rows).toHaveCount(3);
  for (const [selector, text] of Object.entries(SECOND)) await expect(rows.nth(1).locator(selector)).toHaveText(text);
});

test('orders are narrowed and opened', async ({ page }) => {
  await page.getByRole('tab', { name: 'Delivered' }).click();
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Delivered');
  const badges = page.locator('.ui-badge');
  await expect(badges).toHaveCount(2);
  for (const badge of await badges.all()) await expect(badge).toHaveText('Delivered');

  await page.getByRole('button', { name: 'Details' }).first().click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('heading')).toHaveText('Order A-1001');
  await expect(dialog.locator('li')).toHaveText(['Red roses', 'Tulip mix']);
  await page.getByRole('button', { name: 'Close' }).click();
  await expect(dialog).toHaveCount(0);
});
