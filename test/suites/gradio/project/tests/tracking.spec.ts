import { expect, test } from '@playwright/test';

test('the assistant says where a parcel is', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Tracking' }).click();
  const box = page.getByRole('textbox', { name: 'Parcel' });
  await box.fill('PR-1041');
  await box.press('Enter');
  await expect(page.locator('.message.bot')).toHaveText('PR-1041 left the depot in Ghent');
  await expect(box).toBeEmpty();
});
