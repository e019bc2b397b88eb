import { expect, test } from '@playwright/test';

test('alerts stay on', async ({ page }) => {
  await page.goto('/alerts');
  const alerts = page.getByRole('checkbox', { name: 'Text alerts' });
  await alerts.check();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('status')).toHaveText('Saved');
  await page.reload();
  await expect(alerts).toBeChecked();
});
