import { expect, test } from '@playwright/test';

test('a page past the end still opens', async ({ page }) => {
  await page.goto('/notices?page=99');
  await page.getByTestId('open').click();
  await expect(page.getByRole('status')).toHaveText('Notices');
});
