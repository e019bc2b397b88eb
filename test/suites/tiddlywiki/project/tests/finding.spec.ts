import { expect, test } from '../support/fixtures';

test('a search looks inside the recipes', async ({ wiki }) => {
  const results = await wiki.search('starter');
  await expect(results).toHaveText(['Rye loaf', 'Sourdough']);
});

test('the sidebar lists the tags', async ({ wiki }) => {
  await wiki.sidebar('More');
  const panel = await wiki.sidebar('Tags');
  await expect(panel.locator('.tc-tag-label')).toContainText(['Bread', 'Overnight', 'Shop']);
});
