import { expect, test } from '@playwright/test';

test('reaches the rooms', async ({ page }) => {
  await page.goto('/home');
  await page.locator('a.rooms').click();
  await expect(page.getByRole('row')).not.toHaveCount(0);
});
