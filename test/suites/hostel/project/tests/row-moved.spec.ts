import { expect, test } from '@playwright/test';

test('prices the attic', async ({ page }) => {
  await page.goto('/rooms');
  await expect(page.getByRole('row').nth(0).getByRole('cell').nth(1)).toHaveText('€18');
});
