import { expect, test } from './operator';

test('payments come first', async ({ page }) => {
  await page.goto('/ui/jobs');
  const row = page.getByRole('row', { name: 'payments' });
  await expect(row.getByRole('cell').nth(2)).toHaveText('service');
  await expect(row.getByRole('cell').nth(3)).toHaveText('90');
});
