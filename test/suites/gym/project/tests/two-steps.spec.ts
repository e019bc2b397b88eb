import { expect, test } from '@playwright/test';

test('enters the gym', async ({ page }) => {
  await page.goto('/enter');
  await page.getByLabel('Member').fill('Ada');
  await page.getByLabel('Locker').fill('B7');
  await page.getByRole('button', { name: 'Enter' }).click();
  await expect(page.getByRole('status')).toHaveText('Locker B7');
});
