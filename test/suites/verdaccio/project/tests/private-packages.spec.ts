import { expect, test } from '@playwright/test';

test('a member sees the private packages', async ({ page }) => {
  await page.goto('/');
  const billing = page.getByRole('list').filter({ has: page.getByRole('link', { name: '@acme/billing' }) });
  await expect(billing).toContainText('Invoices and credit notes');
  await expect(billing.getByText('v3.2.1')).toBeVisible();
});
