import { expect, test } from '@playwright/test';
import { borrowLadder } from './loans';

test('a returned tool leaves the list', async ({ page }) => {
  const job = await borrowLadder(page, 2);
  await page.getByRole('link', { name: 'Loans' }).click();
  const row = page.getByRole('row', { name: job });
  await row.getByRole('button', { name: 'Return' }).click();
  await expect(row).toHaveCount(0);
  await expect(page.getByRole('heading', { name: 'Loans' })).toBeVisible();
});
