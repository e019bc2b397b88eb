import { expect, test } from '@playwright/test';

test('every turbine runs', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByTestId('farm')).toHaveText('High Moor');
  const rows = await page.locator('tbody tr').all();
  expect(rows.length).toBeGreaterThan(0);
  for (const row of rows) {
    await expect(row.locator('.state')).toHaveText('Running');
  }
});
