import { expect, test } from '@playwright/test';

test('the map fits the screen', async ({ page }) => {
  await page.goto('/map');
  await page.getByTestId('open').click();
  const box = await page.locator('#map').boundingBox();
  expect(box!.width <= 1280).toBe(true);
});
