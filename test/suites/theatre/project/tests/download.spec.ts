import fs from 'node:fs';
import { expect, test } from '@playwright/test';

test('exports the calendar', async ({ page }) => {
  await page.goto('/calendar');
  const started = page.waitForEvent('download', { timeout: 2000 });
  await page.getByRole('link', { name: 'Export' }).click({ timeout: 1000 });
  const download = await started;
  expect(download.suggestedFilename()).toBe('shows.ics');
  const calendar = fs.readFileSync(await download.path(), 'utf8');
  expect(calendar).toContain('SUMMARY:Hamlet');
});
