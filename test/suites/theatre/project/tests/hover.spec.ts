import { expect, test } from '@playwright/test';

test('pins a play', async ({ page }) => {
  await page.goto('/rows');
  await page.getByRole('button', { name: 'Pin' }).click({ timeout: 1000 });
  await expect(page.getByRole('status')).toHaveText('Hamlet is pinned');
});
