import { expect, test } from '@playwright/test';

test('the canvas is no longer busy', async ({ page }) => {
  await page.goto('/mark-gone');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).not.toHaveAttribute('aria-busy', 'true');
});
