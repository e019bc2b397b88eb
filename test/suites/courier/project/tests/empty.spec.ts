import { expect, test } from '@playwright/test';

test('a day with no parcels says so', async ({ page }) => {
  await page.route('**/api/parcels', (route) => route.fulfill({ json: { parcels: [] } }));
  await page.goto('/parcels');
  await expect(page.getByText('No parcels today')).toBeVisible();
});
