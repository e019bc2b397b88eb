import { expect, test } from '@playwright/test';

test('sorts by price', async ({ page }) => {
  await page.goto('/prices');
  await page.getByRole('button', { name: 'Cheapest first' }).click();
  await expect(page.getByRole('status')).toHaveText('Sorted');
  const prices = (await page.locator('.price').allTextContents()).map(Number);
  expect(prices).toHaveLength(4);
  expect(prices).toEqual([...prices].sort((a, b) => a - b));
});
