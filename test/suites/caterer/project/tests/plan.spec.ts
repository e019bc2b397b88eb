import { expect, test } from '@playwright/test';

test('a plan is kept', async ({ page }) => {
  await page.goto('/plan');
  await page.getByLabel('Billing').selectOption('weekly');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('status')).toHaveText('Saved');
  await page.reload();
  await expect(page.getByLabel('Billing')).toHaveValue('weekly');
});
