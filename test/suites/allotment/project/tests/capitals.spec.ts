import { expect, test } from '@playwright/test';

test('a search takes capitals', async ({ page }) => {
  await page.goto('/find');
  await page.getByLabel('Plant').click();
  await page.keyboard.type('LEEK');
  await page.getByTestId('open').click();
  await expect(page.getByRole('status')).toHaveText('One plant');
});
