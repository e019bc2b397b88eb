import { expect, test } from '@playwright/test';

test('the field has its hint', async ({ page }) => {
  await page.goto('/described');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toHaveAccessibleDescription('At most 800 pixels');
});
