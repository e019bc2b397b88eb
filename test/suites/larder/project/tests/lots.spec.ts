import { expect, test } from '@playwright/test';

test('three lots are drawn', async ({ page }) => {
  await page.goto('/lots');
  await page.getByTestId('add').click();
  await expect(page.getByTestId('lot')).toHaveCount(3);
});
