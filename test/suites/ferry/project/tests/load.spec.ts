import { expect, test } from '@playwright/test';

test('loading ends', async ({ page }) => {
  await page.goto('/load');
  await expect(page).toHaveTitle('Site');
  await page.getByRole('button', { name: 'Go' }).click();
  await page.locator('.spinner').waitFor({ state: 'hidden' });
});
