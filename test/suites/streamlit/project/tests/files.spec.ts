import fs from 'node:fs';
import { expect, test } from './orchard';

const SLIPS = { name: 'slips.csv', mimeType: 'text/csv', buffer: Buffer.from('kg\n310\n295\n20\n') };

test('slips are added up, and the harvest is exported', async ({ page, orchard }) => {
  await orchard.open('Files');
  await page.getByTestId('stFileUploadDropzone').locator('input').setInputFiles(SLIPS);
  await expect(page.getByRole('alert')).toHaveText('3 slips, 625 kg');

  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  const lines = fs.readFileSync(await (await saved).path(), 'utf8').split('\n');
  expect(lines).toEqual(['variety,crates', 'Elstar,420', 'Boskoop,310', 'Topaz,95']);
});
