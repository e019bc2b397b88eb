import { expect, test } from '@playwright/test';

test('billing shows the balance and the charges', async ({ page }) => {
  await page.goto('/billing');
  await expect(page.getByTestId('balance')).toHaveText('$142.50');
  await expect(page.locator('tbody tr')).toHaveCount(3);
  const cells = page.getByRole('row', { name: 'Travel vaccine' }).getByRole('cell');
  await expect(cells.nth(2)).toHaveText('$85.00');
  await expect(cells.nth(3)).toHaveText('Due');
});
