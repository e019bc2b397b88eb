import { expect, test } from '@playwright/test';

test('the page shows the result', async ({ page }) => {
  await page.goto('/chart');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toHaveText('3 sales');
});
