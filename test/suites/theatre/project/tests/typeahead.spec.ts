import { expect, test } from '@playwright/test';

test('suggests a play', async ({ page }) => {
  await page.goto('/search');
  await page.getByLabel('Play').fill('Ham');
  await expect(page.getByRole('listitem')).toHaveText(['Hamlet']);
});
