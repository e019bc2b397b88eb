import { expect, test } from '@playwright/test';

test('two papers are received at once', async ({ page }) => {
  await page.goto('/papers');
  await page.getByRole('button', { name: 'Start' }).click();
  const paper = (name: string) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from('Cargo') });
  await page.locator('input').setInputFiles([paper('crew.txt'), paper('manifest.pdf')]);
  await expect(page.getByRole('status')).toHaveText('Received');
});
