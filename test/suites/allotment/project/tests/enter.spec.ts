import { expect, test } from '@playwright/test';

test('Enter unlocks the shed', async ({ page }) => {
  await page.goto('/shed');
  await page.getByTestId('open').click();
  await page.getByLabel('Code').fill('4711');
  await page.getByLabel('Code').press('Enter');
  await expect(page.getByRole('status')).toHaveText('Unlocked');
});
