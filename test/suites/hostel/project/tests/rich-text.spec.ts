import { expect, test } from '@playwright/test';

test('starts a letter', async ({ page }) => {
  await page.goto('/letter');
  await expect(page.getByLabel('Letter')).toHaveValue('Dear guest');
});
