import { expect, test } from '@playwright/test';

test('a tool shows its reviews', async ({ page }) => {
  await page.goto('/tools/drill');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Hammer drill');
  await expect(page.locator('.review')).toHaveCount(3);
  await expect(page.locator('.review').first()).toHaveText('Went through brick with ease');
  await page.getByRole('link', { name: 'Tools' }).click();
  await expect(page).toHaveURL('/tools');
  await expect(page.getByRole('row')).toHaveCount(6);
});
