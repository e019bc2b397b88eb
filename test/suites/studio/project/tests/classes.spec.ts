import { expect, test } from '@playwright/test';

test('the tab is marked', async ({ page }) => {
  await page.goto('/classes');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toHaveClass(/border-active/);
});
