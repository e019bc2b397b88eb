import { expect, test } from '@playwright/test';

test('a mark shows its depth', async ({ page }) => {
  await page.goto('/course');
  await expect(page.locator('.leaflet-marker-icon.leaflet-clickable')).toHaveCount(3);
  await page.getByTitle('North mark').click();
  const popup = page.locator('.leaflet-popup');
  await expect(popup).toHaveText('×North mark 12 m');
  await popup.getByRole('link', { name: '×' }).click();
  await expect(popup).toBeHidden();
});
