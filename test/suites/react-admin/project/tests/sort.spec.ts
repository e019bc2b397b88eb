import { column, expect, test } from './nursery';

test('the cheapest plants come first', async ({ page }) => {
  await page.goto('/#/plants');
  await page.getByRole('button', { name: 'Price', exact: true }).click();
  await expect(column(page, 'name').nth(1)).toHaveText('Peony');
  const prices = (await column(page, 'price').allTextContents()).map((text) => Number(text.slice(1)));
  expect(prices).toHaveLength(10);
  expect(prices).toEqual(prices.toSorted((a, b) => a - b));
});
