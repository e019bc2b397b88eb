import { expect, test } from '@playwright/test';

test('a seat is saved', async ({ page }) => {
  await page.goto('/save');
  await expect(page).toHaveTitle('Site');
  const saved = page.waitForResponse('**/api/seats');
  await page.getByRole('button', { name: 'Go' }).click();
  await saved;
});
