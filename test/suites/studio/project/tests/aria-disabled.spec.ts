import { expect, test } from '@playwright/test';

test('nothing is left to undo', async ({ page }) => {
  await page.goto('/aria-disabled');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toBeDisabled();
});
