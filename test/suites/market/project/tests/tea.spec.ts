import { expect, test } from '@playwright/test';

test('tea has its price', async ({ page }) => {
  await page.goto('/goods/tea');
  await expect(page.getByTestId('price')).toHaveText('£3.20');
});
