import { expect, test } from '@playwright/test';

test('the gate opens', async ({ page }) => {
  await page.goto('/depart');
  await expect(page).toHaveTitle('Site');
  await page.getByRole('button', { name: 'Go' }).click();
  await page.waitForURL('**/gate');
});
