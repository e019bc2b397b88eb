import { expect, test } from '@playwright/test';

test('honey has its price and is in stock', async ({ page }) => {
  await page.goto('/goods/honey');
  await expect(page.getByTestId('price')).toHaveText('£5.50');
  await expect(page.getByTestId('stock')).toHaveText('In stock');
});
