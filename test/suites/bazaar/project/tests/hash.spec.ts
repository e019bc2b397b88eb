import { expect, test } from '@playwright/test';

test('the page shows the result', async ({ page }) => {
  await page.goto('/hash');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page).toHaveURL('/hash#/stalls?open=yes');
});
