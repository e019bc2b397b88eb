import { expect, test } from '@playwright/test';

test('keeps the basket', async ({ page }) => {
  await page.goto('/basket');
  await page.getByRole('button', { name: 'Add Hamlet' }).click();
  const stored = await page.evaluate(() => localStorage.getItem('basket'));
  expect(stored).toBe('["hamlet"]');
  await page.reload();
  await expect(page.getByTestId('count')).toHaveText('1');
});
