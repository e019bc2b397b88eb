import { expect, test } from '@playwright/test';

const toNumber = (text: string) => Number(text.replace('€', ''));

test('flowers are sorted by price', async ({ page }) => {
  await page.goto('/shop');
  await expect(page.getByTestId('price').first()).toBeVisible();
  const sorted = page.waitForResponse(/sort=price/);
  await page.getByLabel('Sort by').selectOption({ label: 'Lowest price' });
  await sorted;
  await expect(page.getByRole('progressbar')).toHaveCount(0);

  const prices = (await page.getByTestId('price').allInnerTexts()).map(toNumber);
  expect(prices).toHaveLength(4);
  expect(prices).toEqual([...prices].sort((a, b) => a - b));
  expect(Math.min(...prices)).toBeGreaterThan(0);
});
