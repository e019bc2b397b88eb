import { expect, test } from '@playwright/test';

test('orders are listed, narrowed and opened', async ({ page }) => {
  const rows = page.locator('table tbody tr');
  async function table() {
    const all = [];
    for (const row of await rows.all()) {
      const [number, , status, total] = await row.locator('td').allInnerTexts();
      all.push({ number, status, total });
    }
    return all;
  }
  await page.goto('/orders');
  await expect(rows).toHaveCount(3);
  expect((await table())[1]).toEqual({ number: 'A-1002', status: 'Shipped', total: '€26.00' });

  await page.getByRole('tab', { name: 'Delivered' }).click();
  await expect(page.locator('[role=tab][aria-selected=true]')).toHaveText('Delivered');
  await expect.poll(async () => (await table()).map(({ status }) => status)).toEqual(['Delivered', 'Delivered']);

  await rows.first().getByText('Details').click();
  const dialog = page.locator('[role=dialog]');
  await dialog.waitFor();
  await expect(dialog.locator('h2')).toHaveText('Order A-1001');
  expect(await dialog.locator('li').count()).toBe(2);
  await dialog.getByText('Close').click();
  await dialog.waitFor({ state: 'hidden' });
});
