import { expect, test } from '@playwright/test';

test.beforeEach(async ({ page }) => {
  await page.goto('/book');
});

test('an empty form says what is missing', async ({ page }) => {
  await page.click('button.mat-primary');
  await expect(page.locator('.mat-error')).toHaveText(['Give a name', 'Pick a size']);
});

test('a stay is booked', async ({ page }) => {
  const name = `Bruno ${Date.now()}`;
  await page.fill('input[formcontrolname="name"]', name);
  await page.click('.mat-select-trigger');
  await page.click('.mat-option-text:has-text("Large")');
  await page.fill('input[formcontrolname="nights"]', '6');
  await page.click('.mat-checkbox-layout');
  await page.click('button.mat-primary');

  await expect(page.locator('snack-bar-container')).toContainText(`Booked ${name}`);
  await expect(page).toHaveURL(/\/guests\/\d+$/);
  await expect(page.locator('.mat-card-title')).toHaveText(name);
  await expect(page.locator('.mat-list-item').nth(0)).toHaveText('Size: Large');
  await expect(page.locator('.mat-list-item').nth(1)).toHaveText('Nights: 6');
  await expect(page.locator('.mat-list-item').nth(2)).toHaveText('Walks: yes');
});
