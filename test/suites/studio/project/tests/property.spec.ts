import { expect, test } from '@playwright/test';

test('the tools open', async ({ page }) => {
  await page.goto('/property');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toHaveJSProperty('open', true);
});
