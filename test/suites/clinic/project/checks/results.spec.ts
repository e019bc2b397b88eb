import { expect, test } from '@playwright/test';

test('a patient reads a lab result', async ({ page }) => {
  await page.goto('/results');
  const rows = page.getByRole('list', { name: 'Lab results' }).getByRole('listitem');
  await expect(rows).toHaveCount(6);

  const row = rows.filter({ hasText: 'Vitamin D' });
  await row.getByRole('button', { name: 'View' }).click();
  const details = page.getByRole('region', { name: 'Result details' });
  await expect(details.getByText('31 ng/mL', { exact: true })).toBeVisible();
  await expect(details.locator('dt:text-is("Reference range") + dd')).toHaveText('30 to 100 ng/mL');
});
