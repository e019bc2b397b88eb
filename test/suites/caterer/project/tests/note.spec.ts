import { expect, test } from '@playwright/test';

test('a note is saved', async ({ page }) => {
  await page.goto('/note');
  await page.getByLabel('Note', { exact: true }).fill('Ring the side bell');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('status')).toHaveText('Note saved');
});
