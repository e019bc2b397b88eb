import { expect, test } from '@playwright/test';

test('flowers are sorted by price', async ({ page }) => {
  await page.goto('/shop');
  await page.getByRole('listitem').first().waitFor();
  await page.getByRole('combobox', { name: 'Sort by' }).selectOption('price');
  await expect(page.getByTestId('price')).toHaveText(['€9.75', '€12.00', '€24.50', '€26.00']);
});
