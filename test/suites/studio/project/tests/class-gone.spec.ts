import { expect, test } from '@playwright/test';

test('the tab is no longer busy', async ({ page }) => {
  await page.goto('/class-gone');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).not.toHaveClass(/busy/);
});
