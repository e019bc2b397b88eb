import { expect, test } from '@playwright/test';

test('a guest list is imported', async ({ page }) => {
  await page.goto('/list');
  const file = { name: 'guests.txt', mimeType: 'text/plain', buffer: Buffer.from('Table 1\nTable 2\nTable 3') };
  await page.getByLabel('Guest list').setInputFiles(file);
  await expect(page.getByRole('status')).toHaveText('Imported 3 guests');
});
