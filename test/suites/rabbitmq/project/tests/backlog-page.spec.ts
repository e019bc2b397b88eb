import { expect, test } from '@playwright/test';

test('two orders wait, and none is being worked on', async ({ page }) => {
  await page.goto('/#/queues');
  const row = page.getByRole('row').filter({ has: page.getByRole('link', { name: 'orders', exact: true }) });
  const cell = (index: number) => row.getByRole('cell').nth(index);
  await expect(cell(3)).toHaveText('2');
  await expect(cell(4)).toHaveText('0');
});
