import { expect, test } from '@playwright/test';

const NIGHTS = 3;
const RATE = 32;

test('a quote follows the dates', async ({ page }) => {
  await page.goto('/quote');
  await page.locator('.mat-datepicker-toggle button').click();
  await page.locator('.mat-calendar-body-cell-content', { hasText: '14' }).click();
  await page.locator('.mat-form-field').nth(1).locator('input').fill(String(NIGHTS));
  await page.locator('.mat-stepper-next').click();

  await expect(page.locator('.mat-card-subtitle')).toHaveText('From 14 June 2031');
  await expect(page.locator('.mat-card-title')).toContainText('€');
  const price = await page.locator('.mat-card-title').innerText();
  expect(Number(price.replace(/[^\d.]/g, ''))).toBe(NIGHTS * RATE);
});
