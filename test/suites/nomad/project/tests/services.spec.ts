import { expect, test } from './operator';

test('the list can be narrowed to services', async ({ page }) => {
  await page.goto('/ui/jobs');
  await page.getByRole('button', { name: 'Type' }).click();
  await page.getByRole('option', { name: 'Service' }).click();
  const rows = page.locator('tr.job-row');
  await expect(rows).toHaveCount(2);
  await expect(rows.locator('td:nth-child(3)')).toHaveText(['service', 'service']);
  await expect(rows.getByRole('link')).toHaveText(['payments', 'storefront']);
});
