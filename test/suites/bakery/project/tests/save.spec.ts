import { expect, test } from '@playwright/test';

test('a recipe is saved', async ({ page }) => {
  const name = `Scone ${Date.now()}`;
  await page.goto('/save');
  await page.getByLabel('Name').fill(name);
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByRole('status')).toHaveText(`Saved ${name}`);
});
