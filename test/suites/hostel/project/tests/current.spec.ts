import { expect, test } from '@playwright/test';

test('marks the open tab', async ({ page }) => {
  await page.goto('/tabs');
  await expect(page.getByRole('link', { name: 'Events' })).toHaveClass('active');
});
