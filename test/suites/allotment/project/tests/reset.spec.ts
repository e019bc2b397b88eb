import { expect, test } from '@playwright/test';

test('the hours can be reset', async ({ page }) => {
  await page.goto('/rota');
  await page.getByRole('button', { name: 'More' }).click();
  await page.getByRole('button', { name: 'Reset' }).click();
  await page.getByTestId('open').click();
  await expect(page.getByRole('status')).toHaveText('0 hours');
});
