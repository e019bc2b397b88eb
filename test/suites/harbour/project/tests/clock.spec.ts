import { expect, test } from '@playwright/test';

test('a hold lasts ten minutes', async ({ page }) => {
  await page.clock.install();
  await page.goto('/gate');
  await page.getByRole('button', { name: 'Hold' }).click();
  await page.clock.fastForward('09:00');
  await expect(page.getByRole('status')).toHaveText('Held for 10 minutes');
  await page.clock.fastForward('02:00');
  await expect(page.getByRole('status')).toHaveText('Hold expired');
});
