import { expect, test } from '@playwright/test';

test('a make is found', async ({ page }) => {
  await page.goto('/search');
  await page.getByLabel('Make').fill('volvo');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByRole('status')).toHaveText('2 cars');
});
