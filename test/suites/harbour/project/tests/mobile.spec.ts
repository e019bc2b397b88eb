import { devices, expect, test } from '@playwright/test';

test.use({ ...devices['Pixel 7'] });

test('a phone reaches the tides', async ({ page }) => {
  await page.goto('/mobile');
  await page.getByRole('link', { name: 'Tides' }).tap();
  await expect(page.locator('p')).toHaveText('High water at 06:40');
});
