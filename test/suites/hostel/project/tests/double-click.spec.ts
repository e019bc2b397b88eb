import { expect, test } from '@playwright/test';

test('edits a name in place', async ({ page }) => {
  await page.goto('/rename');
  await expect(page.getByTestId('head')).toHaveText('Hostel');
  await page.getByText('Attic').dblclick();
  await expect(page.getByLabel('Room name')).toBeVisible();
});
