import { expect, test } from '@playwright/test';

test('the stall is ready for an order', async ({ page }) => {
  await page.goto('/stall');
  await page.getByTestId('open').click();
  expect(await page.locator('#tab').getAttribute('class')).toContain('active');
  expect(await page.locator('#pay').getAttribute('disabled')).not.toBeNull();
  expect(await page.evaluate(() => document.activeElement?.id)).toBe('amount');
  expect(await page.locator('#amount').evaluate((field: HTMLInputElement) => field.value)).toBe('1');
  expect(await page.locator('#bag').evaluate((box: HTMLInputElement) => box.checked)).toBe(true);
});
