import { expect, test } from '@playwright/test';

test('a dish is found', async ({ page }) => {
  await page.goto('/find');
  await page.getByPlaceholder('Find a dish').fill('pie');
  await expect(page.getByRole('listitem')).toHaveText(['Fish pie', 'Apple pie']);
  await page.getByRole('button', { name: 'Apple pie' }).click();
  await expect(page.getByRole('status')).toHaveText('Apple pie is on the menu');
});
