import { expect, test } from '@playwright/test';

test('shows the rating', async ({ page }) => {
  await page.goto('/rating');
  await expect(page.getByAltText('4 of 5 stars')).toBeVisible();
});
