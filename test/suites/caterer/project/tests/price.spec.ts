import { expect, test } from '@playwright/test';

test('a price says what it includes', async ({ page }) => {
  await page.goto('/price');
  await expect(page.getByText('£18.00')).toHaveAttribute('title', 'Includes VAT');
});
