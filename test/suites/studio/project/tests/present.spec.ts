import { expect, test } from '@playwright/test';

test('the title is required', async ({ page }) => {
  await page.goto('/present');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toHaveAttribute('required');
});
