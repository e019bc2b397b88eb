import { expect, test } from '@playwright/test';

test('the link only reads', async ({ page }) => {
  await page.goto('/long-link');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByTestId('subject')).toHaveAttribute('href', /mode=read/);
});
