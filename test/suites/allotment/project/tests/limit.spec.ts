import { expect, test } from '@playwright/test';

test('a long note is refused', async ({ page }) => {
  await page.goto('/note');
  await page.getByLabel('Note').fill('a'.repeat(101));
  await page.getByTestId('open').click();
  await expect(page.getByRole('status')).toHaveText('Too long');
});
