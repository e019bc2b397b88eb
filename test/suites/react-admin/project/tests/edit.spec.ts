import { expect, test } from './nursery';

test('a new price is stored once the time to undo it is over', async ({ page, request, variety }) => {
  const data = { name: variety, light: 'Sun', growerId: 1, price: 8, stock: 30 };
  const { id } = await (await request.post('/api/plants', { data })).json();
  await page.goto(`/#/plants/${id}`);
  await expect(page.getByRole('textbox', { name: 'Name *' })).toHaveValue(variety);
  await page.getByRole('spinbutton', { name: 'Price' }).fill('9.25');

  const saved = page.waitForResponse((response) => response.request().method() === 'PUT');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('alert')).toContainText('Element updated');
  await saved;
  expect(await (await request.get(`/api/plants/${id}`)).json()).toMatchObject({ price: 9.25, stock: 30 });
});
