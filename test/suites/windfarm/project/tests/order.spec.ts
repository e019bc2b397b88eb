import { expect, test } from '@playwright/test';

test('turbines are listed once, by name', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByTestId('farm')).toHaveText('High Moor');
  const names = await page.locator('td.name').allTextContents();
  expect(new Set(names).size).toBe(names.length);
  expect(names).toEqual(names.toSorted());
});
