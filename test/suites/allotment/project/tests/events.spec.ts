import { expect, test } from '@playwright/test';

test('opening the map is counted', async ({ page }) => {
  await page.goto('/map');
  await page.getByTestId('open').click();
  const events = await page.evaluate(() => window.events);
  const opened = events.filter((event) => event.name === 'map_opened' && event.plots === 3);
  expect(opened).toHaveLength(1);
});
