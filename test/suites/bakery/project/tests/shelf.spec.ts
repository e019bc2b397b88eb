import { expect, test } from '@playwright/test';

test('rolls are shelved and cleared', async ({ page }) => {
  const rolls = page.getByRole('listitem').filter({ hasText: 'Rolls' });
  await page.goto('/shelf');
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(rolls).toHaveCount(1);
  await page.getByRole('button', { name: 'Clear' }).click();
  await expect(page.getByRole('status')).toHaveText('Cleared');
  await expect(rolls).toHaveCount(0);
});
