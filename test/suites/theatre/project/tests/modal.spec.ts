import { expect, test } from '@playwright/test';

test('refunds a booking', async ({ page }) => {
  await page.goto('/refund');
  let question = '';
  page.once('dialog', (dialog) => {
    question = dialog.message();
    return dialog.accept();
  });
  await page.getByRole('button', { name: 'Refund' }).click();
  expect(question).toBe('Refund €48?');
  await expect(page.getByRole('status')).toHaveText('Refunded');
});
