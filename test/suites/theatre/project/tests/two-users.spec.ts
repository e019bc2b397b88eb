import { expect, test } from '@playwright/test';

test('shows a held seat to others', async ({ page, browser }) => {
  const address = `/seats?show=${Date.now()}`;
  await page.goto(address);
  await expect(page.getByTestId('seat')).toHaveText('Free');
  await page.getByRole('button', { name: 'Hold C14' }).click({ timeout: 1000 });
  await expect(page.getByTestId('seat')).toHaveText('Taken');
  const other = await (await browser.newContext()).newPage();
  await other.goto(address);
  await expect(other.getByTestId('seat')).toHaveText('Taken');
});
