import { expect, test } from '@playwright/test';

test('a link opens the history', async ({ page }) => {
  await page.goto('/task?tab=history');
  await page.getByTestId('open').click();
  await expect(page.getByRole('heading')).toHaveText('History');
  await expect(page.getByRole('status')).toHaveText('3 entries');
});
