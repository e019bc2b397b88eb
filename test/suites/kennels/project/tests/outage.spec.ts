import { expect, test } from '@playwright/test';

test('an outage is shown, and can be got over', async ({ page }) => {
  await page.route('**/api/guests', (route) => route.fulfill({ status: 503, body: '' }));
  await page.goto('/guests');
  await expect(page.locator('.mat-card')).toContainText('could not be loaded');
  await expect(page.locator('.mat-progress-bar')).toHaveCount(0);

  await page.unroute('**/api/guests');
  await page.click('.mat-card .mat-button');
  await expect(page.locator('tr.mat-row')).toHaveCount(5);
  await expect(page.locator('.mat-card')).toBeHidden();
});
