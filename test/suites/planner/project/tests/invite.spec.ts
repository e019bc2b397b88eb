import { expect, test } from '@playwright/test';

test('half an address is refused', async ({ page }) => {
  await page.goto('/invite');
  await page.getByLabel('Name').fill('Ada');
  await page.getByLabel('Email').fill('ada@garden');
  await page.getByTestId('open').click();
  await expect(page.getByRole('status')).toHaveText('Check the address');
});
