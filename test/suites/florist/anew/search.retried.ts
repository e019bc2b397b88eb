import { expect, test } from '@playwright/test';

test('flowers are searched for', async ({ page }) => {
  const box = page.getByPlaceholder('Search flowers');
  const button = page.locator('form[role=search] button');
  await page.goto('/shop');
  await page.locator('ul li').first().waitFor({ state: 'visible' });
  await box.fill('roses');
  await button.click();
  await expect(page.locator('.ui-spinner')).toHaveCount(0);
  await expect(async () => {
    const names = await page.locator('ul li h2').allInnerTexts();
    expect(names).toEqual([expect.stringContaining('roses'), expect.stringContaining('roses')]);
  }).toPass({ timeout: 5000 });

  await box.fill('cactus');
  await button.click();
  await expect(page.locator('#busy')).toHaveText('No flowers found');
  await expect(page.locator('ul li')).toHaveCount(0);
});
