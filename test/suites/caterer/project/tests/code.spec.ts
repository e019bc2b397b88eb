import { expect, test } from '@playwright/test';

test('only the right code is taken', async ({ page }) => {
  await page.goto('/code');
  await page.getByLabel('Code').fill('111111');
  await page.getByRole('button', { name: 'Verify' }).click();
  await expect(page.getByRole('status')).toHaveText('Wrong code');
  await page.getByLabel('Code').clear();
  await page.getByLabel('Code').fill('482913');
  await page.getByRole('button', { name: 'Verify' }).click();
  await expect(page.getByRole('status')).toHaveText('Verified');
});
