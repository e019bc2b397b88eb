import { expect, test } from '@playwright/test';

test('a crate is added without a new page', async ({ page }) => {
  await page.goto('/swap');
  await page.getByRole('button', { name: 'Add a crate' }).click();
  const weight = (name: string) => page.getByRole('row').filter({ hasText: name }).getByRole('cell').last();
  await expect(weight('Oranges')).toHaveText('40 kg');
  await expect(weight('Total')).toHaveText('40 kg');
});
