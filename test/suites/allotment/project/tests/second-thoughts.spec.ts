import { expect, test } from '@playwright/test';

test('a plot is kept on second thoughts', async ({ page }) => {
  await page.goto('/leave');
  page.on('dialog', (dialog) => dialog.dismiss());
  await page.getByTestId('open').click({ force: true });
  await page.waitForTimeout(200);
  await expect(page.getByRole('status')).toHaveText('Kept');
});
