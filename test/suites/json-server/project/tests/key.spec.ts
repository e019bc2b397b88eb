import { expect, test } from '@playwright/test';

test('a key that is entered goes with a request', async ({ page }) => {
  await page.goto('/docs/');
  await page.getByRole('button', { name: 'Authorize' }).click();
  const dialog = page.locator('.modal-ux');
  await dialog.getByRole('textbox').fill('open-sesame');
  await dialog.getByRole('button', { name: 'Authorize' }).click();
  await expect(dialog.getByText('Authorized')).toBeVisible();
  await dialog.getByRole('button', { name: 'Close' }).click();

  await page.getByText('Show one book').click();
  await page.getByRole('button', { name: 'Try it out' }).click();
  await page.getByPlaceholder('id').fill('5');
  await page.getByRole('button', { name: 'Execute' }).click();
  await expect(page.locator('textarea.curl')).toHaveValue(/x-shop-key: open-sesame/);
});
