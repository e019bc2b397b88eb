import { expect, test } from '@playwright/test';

test('a jar is renamed', async ({ page }) => {
  await page.goto('/label');
  await page.getByRole('button', { name: 'Rename' }).click();
  await expect(page.getByPlaceholder('New name')).toBeVisible();
  await page.getByPlaceholder('New name').fill('Wild rice');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading')).toHaveText('Wild rice');
});
