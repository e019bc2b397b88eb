import { expect, test } from '@playwright/test';

test('the tab is done', async ({ page }) => {
  await page.goto('/two-bans');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).not.toHaveClass(/busy|failed/);
});
