import { expect, test } from '@playwright/test';

test('checks a guest out', async ({ page }) => {
  await page.goto('/guests');
  await expect(page.getByTestId('head')).toHaveText('Hostel');
  await page.getByRole('button', { name: 'Check out' }).click();
  await expect(page.getByText('Ines')).toBeHidden();
});
