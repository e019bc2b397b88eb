import { expect, test } from '@playwright/test';

test('the preview fades', async ({ page }) => {
  await page.goto('/style');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toHaveCSS('opacity', '0.5');
});
