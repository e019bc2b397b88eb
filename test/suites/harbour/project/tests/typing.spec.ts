import { expect, test } from '@playwright/test';

test('a code can be typed key by key', async ({ page }) => {
  await page.goto('/typing');
  await page.getByRole('button', { name: 'Start' }).click();
  await page.getByLabel('Code').pressSequentially('MSKU');
  await expect(page.locator('output')).toHaveText('MSKU');
});
