import { expect, test } from '@playwright/test';

test('the figures are sound', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByTestId('farm')).toHaveText('High Moor');
  const lags = (await page.locator('td.lag').allTextContents()).map((text) => Number.parseFloat(text));
  expect(lags.filter((lag) => lag > 300)).toHaveLength(0);
  const outputs = (await page.locator('td.output').allTextContents()).map((text) => Number.parseFloat(text));
  const total = Number.parseFloat(await page.locator('#total').innerText());
  const sum = outputs.reduce((a, b) => a + b, 0);
  expect(Math.abs(sum - total) <= 1).toBe(true);
});
