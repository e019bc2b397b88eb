import { expect, test } from '@playwright/test';

test('two teapots cost $42.00', async ({ page }) => {
  await page.goto('/');
  await page.getByLabel('Teapots').fill('2');
  await page.getByRole('button', { name: 'Add to cart' }).click();
  await expect(page.getByTestId('total')).toHaveText('$42.00');
});
