import { expect, test } from '../support/fixtures';

test('the handbook lists its breads', async ({ store }) => {
  expect(await store.titles('Bread')).toEqual(['Baguette', 'Rye loaf', 'Sourdough']);
  const page = await (await store.read('Sourdough')).json();
  expect(page).toMatchObject({ tags: 'Bread Overnight', fields: { loaves: '12' } });
});

test('a page can be written, read and deleted', async ({ store }) => {
  const title = `Probe ${Date.now()}`;
  const written = await store.write(title, { text: 'The ovens are lit.', tags: ['Probe'] });
  expect(written.status()).toBe(204);

  const stored = await store.read(title);
  await expect(stored).toBeOK();
  expect((await stored.json()).text).toBe('The ovens are lit.');

  await store.remove(title);
  expect((await store.read(title)).status()).toBe(404);
});
