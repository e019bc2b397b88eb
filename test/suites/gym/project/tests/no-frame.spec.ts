import { expect, test } from '@playwright/test';

test('shows the hours', async ({ page }) => {
  await page.goto('/visit');
  await expect(page.frameLocator('iframe').getByTestId('hours')).toHaveText('Open 6 to 22');
});
