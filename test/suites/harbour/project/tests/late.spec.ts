import { expect, test } from '@playwright/test';

test('saving brings no error, not even late', async ({ page }) => {
  await page.goto('/late');
  await page.getByRole('button', { name: 'Start' }).click();
  await expect(page.getByRole('status')).toHaveText('Saved');
  await page.waitForTimeout(700);
  await expect(page.getByRole('alert')).toBeHidden();
});
