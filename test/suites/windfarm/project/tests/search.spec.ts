import { expect, test } from '@playwright/test';

test('a search finds only what was asked for', async ({ page }) => {
  await page.goto('/search?q=hill');
  await expect(page.getByTestId('farm')).toHaveText('High Moor');
  const results = await page.locator('#found li').allTextContents();
  expect(results.length).toBeGreaterThan(0);
  for (const result of results) expect(result.toLowerCase()).toContain('hill');
});
