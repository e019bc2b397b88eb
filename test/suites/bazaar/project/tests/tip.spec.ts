import { expect, test } from '@playwright/test';

test('the page shows the result', async ({ page }) => {
  await page.goto('/tip');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toContainText('Order placed');
});
