import { expect, test } from '@playwright/test';

test('a note is handed to the host', async ({ page }) => {
  await page.goto('/desktop');
  await page.getByTestId('open').click();
  const calls = await page.evaluate(() => window.calls);
  expect(calls.some((call) => call.command === 'save_note')).toBe(true);
});
