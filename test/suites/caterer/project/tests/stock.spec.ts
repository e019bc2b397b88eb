import { expect, test } from '@playwright/test';

test('all the stock is listed', async ({ page }) => {
  await page.goto('/stock');
  await expect(page.getByRole('row')).toHaveCount(200);
  await expect(page.getByRole('row').last()).toHaveText('Crate 200');
});
