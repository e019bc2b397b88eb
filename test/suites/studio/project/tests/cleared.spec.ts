import { expect, test } from '@playwright/test';

test('the title is cleared', async ({ page }) => {
  await page.goto('/cleared');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toBeEmpty();
});
