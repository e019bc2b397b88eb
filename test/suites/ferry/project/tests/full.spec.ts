import { expect, test } from '@playwright/test';

test('a full crossing is refused', async ({ page }) => {
  await page.goto('/full');
  await expect(page).toHaveTitle('Site');
  await page.getByRole('button', { name: 'Go' }).click();
  await page.getByText('The crossing is full').click();
});
