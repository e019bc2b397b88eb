import { expect, test } from '@playwright/test';

test('keeps the wishes', async ({ page }) => {
  const wish = `Lower bunk ${Date.now()}`;
  await page.goto('/wishes');
  await page.getByLabel('Wishes').fill(wish);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('status')).toHaveText('Saved');
  await page.reload();
  await expect(page.getByLabel('Wishes')).toHaveValue(wish);
});
