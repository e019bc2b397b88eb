import { expect, test } from '@playwright/test';

test('a slow forecast is waited for', async ({ page }) => {
  await page.goto('/weather');
  await page.route('**/api/weather', async (route) => {
    await new Promise((resolve) => setTimeout(resolve, 400));
    await route.continue();
  });
  await page.getByTestId('open').click();
  await expect(page.getByRole('status')).toHaveText('Sunny');
});
