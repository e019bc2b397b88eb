import { expect, test } from '@playwright/test';

test('the guests are paged, sorted and filtered', async ({ page }) => {
  await page.goto('/guests');
  await page.waitForSelector('tr.mat-row');
  expect(await page.locator('tr.mat-row').count()).toBe(5);
  await expect(page.locator('.mat-paginator-range-label')).toHaveText('1 – 5 of 7');

  await page.click('.mat-paginator-navigation-next');
  await expect(page.locator('tr.mat-row')).toHaveCount(2);
  await page.click('.mat-paginator-navigation-previous');

  await page.click('th.mat-column-name');
  await page.waitForTimeout(300);
  const names = await page.locator('td.mat-column-name').allTextContents();
  expect(names).toEqual(['Bella', 'Daisy', 'Luna', 'Milo', 'Otto']);

  await page.fill('.mat-form-field input', 'large');
  await expect(page.locator('td.mat-column-size')).toHaveText(['Large', 'Large']);
});
