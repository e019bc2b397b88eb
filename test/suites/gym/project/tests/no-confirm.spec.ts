import { expect, test } from '@playwright/test';

test('leaves a class', async ({ page }) => {
  await page.goto('/leave');
  await page.getByRole('button', { name: 'Leave class' }).click();
  await page.getByRole('button', { name: 'Confirm' }).click();
  await expect(page.getByRole('status')).toHaveText('Left');
});
