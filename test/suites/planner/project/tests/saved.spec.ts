import { expect, test } from '@playwright/test';

test('saving says so', async ({ page }) => {
  await page.goto('/saving');
  await page.getByTestId('open').click();
  await expect(page.getByRole('status')).toHaveText('Saved');
  await page.getByRole('button', { name: 'Pin' }).click();
  await expect(page.getByRole('button', { name: 'Pin' })).toHaveAttribute('aria-pressed', 'true');
});
