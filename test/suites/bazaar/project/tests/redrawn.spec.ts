import { expect, test } from '@playwright/test';

test('the page shows the result', async ({ page }) => {
  await page.goto('/redrawn');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject').getByRole('listitem')).toHaveCount(3);
});
