import { expect, test } from './orchard';

test('the harvest is listed, with its notes', async ({ page, orchard }) => {
  await orchard.open('Harvest');
  await expect(page.getByRole('cell')).toHaveText(['Elstar', '420', 'Boskoop', '310', 'Topaz', '95']);
  await page.getByRole('button', { name: 'Notes' }).click();
  await expect(page.getByText('Hail on 3 June cost 12% of the crop.')).toBeVisible();
});
