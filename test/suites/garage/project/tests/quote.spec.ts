import { expect, test } from '@playwright/test';

test('a service costs 120', async ({ page }) => {
  await page.goto('/quote');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByRole('status')).toHaveText('Total: 120');
});
