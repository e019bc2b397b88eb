import { expect, test } from '@playwright/test';

test('a passenger is confirmed', async ({ page }) => {
  await page.goto('/passengers');
  const name = `Guest ${Date.now()}`;
  await page.getByLabel('Name').fill(name);
  await page.getByRole('button', { name: 'Go' }).click();
  const row = page.getByRole('row').filter({ hasText: name });
  await expect(row.getByText('Confirmed')).toBeVisible();
});
