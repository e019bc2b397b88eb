import { expect, test } from './fixtures';

test('the invoices are all there, and can be scanned', async ({ page, panel }) => {
  await page.goto('/');
  const invoices = panel('Invoices');
  await invoices.getByRole('heading').click();
  await expect(invoices.getByRole('row', { name: 'Local State' }).getByRole('cell')).toHaveText(/^\s*3\s+0\s+~12 B/);

  const scanned = page.waitForResponse('**/rest/db/scan?*');
  await invoices.getByRole('button', { name: 'Rescan' }).click();
  expect((await scanned).status()).toBe(200);
});
