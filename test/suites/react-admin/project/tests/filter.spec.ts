import { column, expect, test } from './nursery';

test('plants for the shade are found', async ({ page }) => {
  await page.goto('/#/plants');
  await page.getByRole('button', { name: 'Add filter' }).click();
  await page.getByRole('menuitem', { name: 'Light' }).click();
  await page.locator('form').getByRole('button', { name: 'Light' }).click();
  await page.getByRole('option', { name: 'Shade', exact: true }).click();
  await expect(column(page, 'name')).toHaveText(['Hosta', 'Lupin', 'Phlox']);
  await expect(column(page, 'growerId')).toHaveText(['Moor End', 'Hillside', 'Riverbank']);
});
