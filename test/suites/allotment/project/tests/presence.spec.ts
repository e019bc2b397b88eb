import { expect, test } from '@playwright/test';

test('the stall has a basket', async ({ page }) => {
  await page.goto('/stall');
  await page.getByTestId('open').click();
  expect(await page.$('#basket')).not.toBeNull();
  expect(await page.$('.spinner')).toBeNull();
  const hasOffer = (await page.locator('#offer').isVisible()) || (await page.locator('#no-offer').isVisible());
  expect(hasOffer).toBeTruthy();
});
