import { expect, test } from '@playwright/test';

test('crew needs a name', async ({ page }) => {
  await page.goto('/boat');
  await page.getByRole('link', { name: 'Crew' }).click();
  await page.getByRole('button', { name: 'Add crew' }).click();
  const modal = page.locator('.modal.in');
  await modal.getByRole('button', { name: 'Save' }).click();
  await expect(modal.locator('.form-group')).toHaveClass(/has-error/);
  await expect(modal.locator('.help-block')).toHaveText('A name is needed');
  await modal.getByLabel('Name').fill('Robin');
  await modal.getByLabel('Role').selectOption('Helm');
  await modal.getByRole('button', { name: 'Save' }).click();
  await expect(page.locator('#crew li')).toHaveText('Robin, Helm');
  await expect(modal).toBeHidden();
});
