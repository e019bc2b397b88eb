import { expect, test } from '@playwright/test';

test('the docs list the operations', async ({ page }) => {
  await page.goto('/docs/');
  await expect(page.locator('.version')).toHaveText('2.4.0');
  await expect(page.getByRole('heading', { level: 4, name: 'shop' })).toBeVisible();
  await expect(page.locator('.opblock-summary-description')).toHaveText(['List the books', 'Show one book', 'Place an order']);
});
