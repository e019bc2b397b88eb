import { expect, test } from '@playwright/test';

test('every layer is exported', async ({ page }) => {
  await page.goto('/long-text');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toContainText('Exported 12 layers');
});
