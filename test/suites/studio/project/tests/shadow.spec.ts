import { expect, test } from '@playwright/test';

test('the card counts the layers', async ({ page }) => {
  await page.goto('/shadow');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toContainText('Holds 12 layers');
});
