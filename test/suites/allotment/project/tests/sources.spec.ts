import { expect, test } from '@playwright/test';

test('the stall has its motto', async ({ page }) => {
  await page.goto('/stall');
  await page.getByTestId('open').click();
  expect(await page.content()).toContain('Grown here');
  expect(await page.textContent('body')).toContain('Saturday');
  expect(await page.evaluate(() => location.hash)).toBe('#stall');
});
