import { expect, test } from '@playwright/test';

test('the page shows the result', async ({ page }) => {
  await page.goto('/shuffled');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByRole('listitem').filter({ hasText: 'Rugs' }).getByTestId('subject')).toHaveText('Open');
});
