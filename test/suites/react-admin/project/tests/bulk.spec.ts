import { column, expect, test } from './nursery';

test('several plants are deleted at once', async ({ page, request, variety }) => {
  for (const size of ['small', 'large']) await request.post('/api/plants', { data: { name: `${variety} ${size}` } });
  await page.goto('/#/plants');
  await page.getByRole('textbox', { name: 'Search' }).fill(variety);
  await expect(column(page, 'name')).toHaveCount(2);
  await page.getByRole('columnheader', { name: 'Select all' }).getByRole('checkbox').check();
  await expect(page.getByRole('heading', { name: '2 items selected' })).toBeVisible();
  await page.getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('alert')).toContainText('2 elements deleted');

  const stored = async () => (await request.get('/api/plants', { params: { q: variety } })).json();
  await expect.poll(stored, { timeout: 10_000 }).toHaveLength(0);
});
