import { expect, test } from '@playwright/test';

test('the photos go round', async ({ page }) => {
  await page.goto('/gallery');
  const shown = page.locator('.swiper-container .swiper-slide-active');
  await page.getByLabel('Next slide').click();
  await expect(shown).toHaveText('Start line');
  await page.reload();
  await page.getByLabel('Previous slide').click();
  await expect(shown).toHaveText('Prize giving');
});
