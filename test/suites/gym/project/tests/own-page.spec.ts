import { expect, test } from '@playwright/test';

test('shows the phone number', async ({ page }) => {
  await page.goto('/account');
  await expect(page.getByTestId('phone')).toHaveText('555 0142');
});
