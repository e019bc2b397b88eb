import { expect, test } from '@playwright/test';

test('the form opens as the call stands', async ({ page }) => {
  await page.goto('/amend');
  await page.getByRole('button', { name: 'Edit' }).click();
  await expect(page.locator('#remark')).toBeFocused();
  await expect(page.locator('#ship')).toHaveValue('Alba');
  await expect(page.locator('#hazard')).toBeChecked();
  await expect(page.locator('select')).toHaveValue('south');
  await expect(page.locator('#search')).toBeEmpty();
  await expect(page.locator('#more')).toBeVisible();
  await expect(page.locator('#tip')).toBeVisible();
  await expect(page).toHaveURL(/#editing$/);
});
