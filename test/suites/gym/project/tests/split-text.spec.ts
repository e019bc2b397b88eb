import { expect, test } from '@playwright/test';

test('shows what is due', async ({ page }) => {
  await page.goto('/due');
  await expect(page.getByText('Due: €42')).toBeVisible();
});
