import { expect, test } from '@playwright/test';

test.use({ geolocation: { latitude: 53.5, longitude: 9.9 }, permissions: ['geolocation'], locale: 'de-DE' });

test('the nearest quay is found', async ({ page }) => {
  await page.goto('/nearest');
  await page.getByRole('button', { name: 'Locate' }).click();
  await expect(page.getByRole('status')).toHaveText('North quay, 1.250 m');
});
