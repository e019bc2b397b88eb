import { column, expect, test } from './nursery';

test('the third page holds the rest', async ({ page }) => {
  await page.goto('/#/plants');
  await expect(page.getByText('1-10 of 24')).toBeVisible();
  await page.getByRole('button', { name: '3', exact: true }).click();
  await expect(column(page, 'name')).toHaveText(['Phlox', 'Sedum', 'Violet', 'Primrose']);
});
