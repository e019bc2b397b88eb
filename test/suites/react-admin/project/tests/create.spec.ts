import { column, expect, test } from './nursery';

test('a new plant is listed as it was entered', async ({ page, variety }) => {
  await page.goto('/#/plants');
  await page.getByRole('button', { name: 'Create' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill(variety);
  await page.getByRole('textbox', { name: 'Grower' }).fill('Moor');
  await page.getByRole('option', { name: 'Moor End' }).click();
  await page.getByRole('spinbutton', { name: 'Price' }).fill('12.75');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('alert')).toHaveText('Element created');

  await page.getByRole('textbox', { name: 'Search' }).fill(variety);
  await expect(column(page, 'name')).toHaveText([variety]);
  await expect(column(page, 'growerId')).toHaveText('Moor End');
  await expect(column(page, 'price')).toHaveText('$12.75');
});
