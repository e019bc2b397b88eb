import { expect, test } from '@playwright/test';

test('the sketch gets a title', async ({ page }) => {
  await page.goto('/value-gone');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).not.toHaveValue('Untitled');
});
