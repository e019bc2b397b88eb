import { expect, test } from '@playwright/test';

test('the title has the focus', async ({ page }) => {
  await page.goto('/focus');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toBeFocused();
});
