import { expect, test } from '@playwright/test';

test('two skills at most are kept', async ({ page }) => {
  await page.goto('/skills');
  const menu = page.locator('.choices__list--dropdown');
  await page.getByRole('textbox').click();
  await menu.getByText('Helm').click();
  await menu.getByText('Radio').click();
  await expect(menu).toContainText('Only 2 values');
  await page.getByRole('button', { name: "Remove item: 'Helm'" }).click();
  await page.getByRole('textbox').fill('Eng');
  await menu.getByText('Engine').click();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('status')).toHaveText('Kept Radio and Engine');
});
