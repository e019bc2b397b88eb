import { expect, test } from '@playwright/test';

test('a watch is kept', async ({ page }) => {
  await page.goto('/watch');
  const button = page.getByRole('button', { name: 'Watch' });
  await button.click();
  await expect(button).toHaveAttribute('aria-pressed', 'true');
  await page.reload();
  await expect(button).toHaveAttribute('aria-pressed', 'true');
});
