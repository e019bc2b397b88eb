import { expect, test } from '@playwright/test';

test('no row is in trouble', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByTestId('farm')).toHaveText('High Moor');
  await expect(page.locator('tbody tr').filter({ hasText: /Stopped|Faulty/ })).toHaveCount(0);
  const text = await page.locator('table').innerText();
  expect(text).not.toMatch(/undefined|NaN/);
});
