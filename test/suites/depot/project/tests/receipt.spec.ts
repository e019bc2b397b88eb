import { expect, test } from '@playwright/test';

test.use({ actionTimeout: 1000, navigationTimeout: 3000 });

test('the receipt is shown', async ({ page }) => {
  const refused: string[] = [];
  page.on('response', (response) => response.status() >= 400 && refused.push(response.url()));
  await page.goto('/receipt');
  await page.waitForURL('**/receipt/done');
  await expect(page.getByTestId('head')).toHaveText('Receipt');
  await page.waitForSelector('.barcode');
  await expect(page.locator('.stamp')).toBeVisible();
  await expect(page.locator('.toast.success')).toBeVisible();
  await expect(page.getByRole('tab', { name: 'Summary', selected: true })).toBeVisible();
  await expect(page.getByLabel('Note')).toBeEditable();
  expect(await page.locator('body').innerText()).not.toContain('undefined');
  const postage = await page.locator('#postage').innerText();
  if (postage !== '4.20') throw new Error('Wrong postage');
  expect(refused).toEqual([]);
});
