import { expect, test } from '@playwright/test';

const poster = { name: 'café.txt', mimeType: 'text/plain', buffer: Buffer.alloc(5000, 'x') };

test('uploads a poster', async ({ page }) => {
  await page.goto('/poster');
  await page.getByLabel('Poster', { exact: true }).setInputFiles(poster, { timeout: 1000 });
  await expect(page.getByRole('status')).toHaveText(`${poster.name}, ${poster.buffer.length} bytes`);
});
