import { expect, test } from '@playwright/test';

test('the layers are sent', async ({ page }) => {
  await page.goto('/spaced');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toContainText('Sent: 12 layers');
});
