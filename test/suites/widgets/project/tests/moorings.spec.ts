import { expect, test } from '@playwright/test';

test('boats can be filtered and sorted', async ({ page }) => {
  await page.goto('/moorings');
  await page.getByTitle('Filter menu').click();
  await page.getByRole('menuitem', { name: 'Dinghy' }).click();
  await page.locator('.ant-table-filter-dropdown-link.confirm').click();
  await page.getByText('Fee').click();
  const names = page.locator('.ant-table-row td:first-child');
  await expect(names).toHaveText(['Dunlin', 'Avocet', 'Lapwing']);
  await names.getByText('Avocet').hover();
  await expect(page.getByRole('tooltip')).toHaveText('Berth B12');
});
