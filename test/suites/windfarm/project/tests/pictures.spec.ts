import { expect, test } from '@playwright/test';

test('every picture loads and has a text', async ({ page }) => {
  await page.goto('/about');
  await expect(page.getByTestId('farm')).toHaveText('High Moor');
  const broken = await page.evaluate(() =>
    [...document.images].filter((image) => image.naturalWidth === 0).map((image) => image.src),
  );
  expect(broken).toEqual([]);
  for (const image of await page.locator('main img').all()) {
    expect(await image.getAttribute('alt')).toBeTruthy();
  }
});
