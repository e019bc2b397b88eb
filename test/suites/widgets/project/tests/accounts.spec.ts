import { readFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';

test('fees add up and can be exported', async ({ page }) => {
  await page.goto('/accounts');
  await expect(page.locator('.tabulator-footer [tabulator-field=fee]')).toHaveText('3390');
  const dunlin = page.getByRole('gridcell', { name: 'Dunlin' });
  await expect(dunlin).toBeHidden();
  await page.locator('.tabulator-group', { hasText: 'Dinghy' }).locator('.tabulator-group-toggle').click();
  await expect(dunlin).toBeVisible();
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  const csv = await readFile(await (await download).path(), 'utf8');
  expect(csv).toContain('"Dunlin","125"');
});
