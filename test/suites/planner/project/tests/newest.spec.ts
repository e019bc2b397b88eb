import { expect, test } from '@playwright/test';

test('a new task comes first', async ({ page }) => {
  await page.goto('/tasks');
  await page.getByTestId('open').click();
  await page.getByLabel('Task').fill('Oil the shears');
  await page.getByRole('button', { name: 'Add' }).click();
  await expect(page.getByRole('listitem').first()).toHaveText('Oil the shears');
});
