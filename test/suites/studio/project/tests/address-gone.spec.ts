import { expect, test } from '@playwright/test';

test('the draft is left', async ({ page }) => {
  await page.goto('/address-gone');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page).not.toHaveURL(/address-gone/);
});
