import { expect, test } from '@playwright/test';

test('the new fees are shown', async ({ page }) => {
  await page.context().addCookies([{ name: 'fees', value: 'new', url: process.env.ENVIRONMENT_URL }]);
  await page.goto('/fees');
  await page.getByTestId('open').click();
  await expect(page.getByRole('status')).toHaveText('40 euros');
});
