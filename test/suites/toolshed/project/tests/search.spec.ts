import { expect, test } from '@playwright/test';

test('a search finds the saws', async ({ page }) => {
  await page.goto('/tools');
  await page.getByPlaceholder('Search').fill('saw');
  await page.keyboard.press('Enter');
  await expect(page.locator('tbody tr a')).toHaveText(['Mitre saw', 'Jigsaw']);
  await expect(page.getByRole('row', { name: 'Jigsaw' }).getByRole('cell').last()).toHaveText('£2.90');
});
