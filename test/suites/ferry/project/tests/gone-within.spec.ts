import { expect, test } from '@playwright/test';

test('the list loses its cabin', async ({ page }) => {
  await page.goto('/cabins');
  await page.getByLabel('Name').fill('Cabin 4');
  await page.getByRole('button', { name: 'Go' }).click();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('list').getByText('Cabin 4')).toBeHidden();
});
