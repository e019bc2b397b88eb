import { expect, test } from '@playwright/test';

test('keeps a setting', async ({ page }) => {
  const reminders = page.getByRole('checkbox', { name: 'Reminders' });
  await page.goto('/settings');
  await reminders.check({ timeout: 1000 });
  await expect(page.getByRole('status')).toHaveText('Saved');
  await page.reload();
  await expect(reminders).toBeChecked();
});
