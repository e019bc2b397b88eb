import { expect, test } from '@playwright/test';

test('a double click adds one crate', async ({ page }) => {
  await page.goto('/twice');
  await page.getByRole('button', { name: 'Start' }).click();
  await page.getByRole('button', { name: 'Add' }).dblclick();
  await expect(page.getByRole('listitem')).toHaveCount(1);
});
