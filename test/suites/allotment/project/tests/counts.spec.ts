import { expect, test } from '@playwright/test';

test('the stall has its goods', async ({ page }) => {
  await page.goto('/stall');
  await page.getByTestId('open').click();
  expect(await page.locator('.good').count()).toBeGreaterThan(0);
  expect(await page.locator('.warning').count()).toBe(0);
  expect(await page.getByText('Closed today').isVisible()).toBeFalsy();
  expect(await page.evaluate(() => document.querySelectorAll('.day').length)).toBe(2);
});
