import { expect, test } from '@playwright/test';

test('the form starts as it should', async ({ page }) => {
  await page.goto('/plots');
  await page.getByTestId('open').click();
  expect(await page.isChecked('#water')).toBe(true);
  expect(await page.inputValue('#town')).toBe('Ghent');
  expect(await page.locator('#apply').isDisabled()).toBeTruthy();
  expect(await page.locator('.error').isVisible()).toBe(false);
});
