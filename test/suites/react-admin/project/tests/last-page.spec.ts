import { column, expect, test } from './nursery';

test('there is no page after the last', async ({ page }) => {
  await page.goto('/#/plants?page=2&perPage=12');
  await expect(column(page, 'name').last()).toHaveText('Primrose');
  await expect(page.getByRole('button', { name: 'Next' })).toBeHidden();
});
