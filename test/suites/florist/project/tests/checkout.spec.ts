import { expect, test } from '@playwright/test';

test('an order is checked and placed', async ({ page }) => {
  await page.goto('/checkout');
  expect(await page.locator('.submit').isDisabled()).toBe(true);
  await page.check('.terms');
  await page.fill('.input-email', 'iris');
  await page.click('.submit');
  await expect(page.locator('.error').nth(0)).toHaveText('Name is required');
  await expect(page.locator('.error').nth(1)).toHaveText('Enter a valid email');

  await page.fill('.input-name', 'Iris Blom');
  await page.fill('.input-email', 'iris@example.test');
  await page.click('.option-express');
  await page.click('.submit');
  await page.waitForURL('**/thanks*');
  await expect(page.locator('.title')).toContainText('Thank you, Iris Blom');
  const number = await page.locator('.number').textContent();
  expect(number).toMatch(/^Order B-\d+$/);
  await expect(page.locator('.delivery')).toHaveText('Delivery: Express');
});
