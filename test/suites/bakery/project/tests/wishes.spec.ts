import { expect, test } from '@playwright/test';

test('a wish joins the list', async ({ page }) => {
  const name = `Bagel ${Date.now()}`;
  await page.goto('/wishes');
  const before = await page.getByRole('listitem').count();
  await page.getByLabel('Name').fill(name);
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByRole('listitem')).toHaveCount(before + 1);
});
