import { expect, test } from '../support/fixtures';

test('the sourdough recipe is whole', async ({ wiki, page }) => {
  await wiki.card('Welcome').getByRole('link', { name: 'Sourdough' }).click();
  const card = wiki.card('Sourdough');

  await expect(page).toHaveTitle(/^Bakery handbook/);
  await expect(card.locator('.tc-tag-label')).toHaveText(['Bread', 'Overnight']);
  await expect(card.locator('.tc-tiddler-body')).toMatchAriaSnapshot(`
    - list:
      - listitem: Feed the starter
      - listitem: Mix the dough
      - listitem: Fold it twice
      - listitem: Prove it in the cold
  `);
  await expect(card.getByText(/^Bake at/)).toHaveText('Bake at 230 degrees.');
});
