import { expect, test } from '@playwright/test';

test('an outage is reported', async ({ page }) => {
  await page.route('**/api/parcels', (route) => route.fulfill({ status: 500 }));
  await page.goto('/parcels');
  await expect(page.getByRole('alert')).toHaveText('The parcels could not be loaded');
});
