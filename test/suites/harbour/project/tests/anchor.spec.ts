import { expect, test } from '@playwright/test';

test('the link leads down to the fees', async ({ page }) => {
  await page.goto('/rules');
  await page.getByRole('link', { name: 'Fees' }).click();
  await expect(page.getByRole('heading')).toBeInViewport();
});
