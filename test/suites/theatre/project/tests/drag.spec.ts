import { expect, test } from '@playwright/test';

test('reorders the acts', async ({ page }) => {
  await page.goto('/order');
  await page.locator('#duet').dragTo(page.locator('#overture'), { timeout: 1000 });
  await expect(page.locator('li b')).toHaveText(['Duet', 'Overture', 'Finale']);
});
