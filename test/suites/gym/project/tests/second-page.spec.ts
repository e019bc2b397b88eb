import { expect, test } from '@playwright/test';

test('knows a plan', async ({ page }) => {
  await page.goto('/members');
  await expect(page.getByRole('row', { name: 'Zoe' })).toContainText('Yearly');
});
