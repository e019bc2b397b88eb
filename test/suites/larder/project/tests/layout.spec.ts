import { expect, test } from '@playwright/test';

test('the new shelf opens beside the others', async ({ page }) => {
  await page.setViewportSize({ width: 800, height: 600 });
  await page.goto('/plan');
  await page.getByTestId('add').click();
  const shelves = await page.getByRole('region').boundingBox();
  const panel = await page.locator('aside').boundingBox();
  expect(panel.x).toBeGreaterThanOrEqual(shelves.x + shelves.width);
  const overflow = await page.evaluate(() => document.querySelector('aside').offsetWidth - innerWidth / 2);
  expect(overflow).toBeLessThanOrEqual(0);
});
