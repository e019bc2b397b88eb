import { expect, test } from '@playwright/test';

test('the terms are kept', async ({ page }) => {
  await page.goto('/terms');
  const terms = page.locator('textarea[name=terms]');
  await terms.fill('Payment is due in 14 days');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('status')).toHaveText('Saved');
  await page.reload();
  await expect(terms).toHaveValue('Payment is due in 14 days');
});
