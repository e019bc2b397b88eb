import { expect, test } from '@playwright/test';

test('the preview is a row', async ({ page }) => {
  await page.goto('/layout');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toHaveCSS('display', 'flex');
});
