import { expect, test } from '@playwright/test';

test('a jar is chosen with the keyboard', async ({ page }) => {
  await page.goto('/search');
  await page.getByTestId('add').click();
  const field = page.getByLabel('Jar');
  await field.fill('Le');
  await expect(page.getByRole('option')).toBeVisible();
  await field.press('ArrowDown');
  await field.press('Enter');
  await expect(field).toHaveValue('Lentils');
});
