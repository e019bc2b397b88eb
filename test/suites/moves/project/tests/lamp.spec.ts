import { expect, test } from '@playwright/test';

// The reference is drawn afresh, so that no image is kept in git.
test.beforeEach(async ({ page }, testInfo) => {
  await page.setContent('<div style="width:40px;height:40px;background:green"></div>');
  await page.locator('div').screenshot({ path: testInfo.snapshotPath('lamp.png', { kind: 'screenshot' }) });
});

test('the lamp is green', async ({ page }) => {
  await page.goto('/lamp');
  await expect(page.locator('#lamp')).toHaveScreenshot('lamp.png');
});
