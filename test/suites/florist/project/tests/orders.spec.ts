import { expect, test } from '@playwright/test';

test('orders are listed, narrowed and opened', async ({ page }) => {
  await page.goto('/orders');
  const rows = page.locator('.order');
  await expect(rows).toHaveCount(3);
  await expect(rows.nth(1).locator('.order-number')).toHaveText('A-1002');
  await expect(rows.nth(1).locator('.badge')).toHaveText('Shipped');
  await expect(rows.nth(1).locator('.order-total')).toHaveText('€26.00');

  await page.click('.tab:has-text("Delivered")');
  await expect(page.locator('.tab.active')).toHaveText('Delivered');
  expect(await page.locator('.badge').allTextContents()).toEqual(['Delivered', 'Delivered']);

  await rows.first().locator('.details').click();
  await expect(page.locator('.modal')).toBeVisible();
  await expect(page.locator('.modal-title')).toHaveText('Order A-1001');
  await expect(page.locator('.modal .item')).toHaveCount(2);
  await page.click('.close');
  await expect(page.locator('.modal')).toBeHidden();
});
