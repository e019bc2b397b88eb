import { expect, test } from '@playwright/test';

test('the sketch is saved', async ({ page }) => {
  await page.goto('/twice');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toContainText('Sketch saved');
});
