import { expect, test } from '@playwright/test';

test('the sketch is public', async ({ page }) => {
  await page.goto('/address-read');
  await page.getByRole('button', { name: 'Go' }).click();
  expect(page.url()).toContain('/gallery/public');
});
