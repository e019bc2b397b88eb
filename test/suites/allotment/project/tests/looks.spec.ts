import { expect, test } from '@playwright/test';

test('the map is drawn', async ({ page }) => {
  await page.goto('/map');
  await page.getByTestId('open').click();
  const map = page.locator('#map');
  expect(await map.evaluate((element) => getComputedStyle(element).color)).toBe('rgb(0, 128, 0)');
  expect(await page.evaluate(() => document.documentElement.classList.contains('dark'))).toBe(true);
  expect(await page.evaluate(() => document.title)).toBe('Map of the plots');
});
