import { expect, test } from '@playwright/test';

test('a cancelled task is not added', async ({ page }) => {
  await page.goto('/tasks');
  const before = await page.locator('li').count();
  await page.getByTestId('open').click();
  await page.getByLabel('Task').fill('Oil the shears');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await page.locator('li').count()).toBe(before);
});
