import { expect, test } from '@playwright/test';

test('several diets are saved', async ({ page }) => {
  await page.goto('/diets');
  await page.getByLabel('Diets').selectOption(['Vegan', 'Coeliac']);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('status')).toHaveText('Catering for Vegan, Coeliac');
});
