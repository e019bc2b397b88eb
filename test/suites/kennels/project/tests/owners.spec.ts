import { expect, test } from '@playwright/test';

test('an owner is found by a part of the name', async ({ page }) => {
  await page.goto('/owners');
  const field = page.locator('input.mat-autocomplete-trigger');
  await field.fill('mart');
  await page.waitForTimeout(1000);
  const options = await page.locator('.mat-option').allInnerTexts();
  expect(options.length).toBeGreaterThan(0);
  for (const option of options) expect(option.toLowerCase()).toContain('mart');

  await page.locator('.mat-option').last().click();
  expect(await field.inputValue()).toBe('Martin Osei');
  await expect(page.locator('.mat-card-content')).toHaveText('Phone 555 0111');
});
