import { expect, test } from '@playwright/test';

test('the keys open without a new document', async ({ page }) => {
  await page.goto('/help');
  await page.evaluate(() => document.documentElement.setAttribute('data-mark', 'first'));
  await page.getByTestId('open').click();
  await expect(page.getByRole('heading')).toHaveText('Keys');
  await expect(page.locator('html')).toHaveAttribute('data-mark', 'first');
});
