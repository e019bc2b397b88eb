import { expect, test } from '@playwright/test';

test('signing in leads to the page that was asked for', async ({ page }) => {
  await page.goto('/projects/garden/board');
  await expect(page).toHaveURL(/\/sign-in$/);
  await page.getByTestId('open').click();
  await expect(page).toHaveURL(/\/projects\/garden\/board$/);
});
