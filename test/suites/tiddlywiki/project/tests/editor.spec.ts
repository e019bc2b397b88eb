import { expect, test } from '../support/fixtures';

test('a baker can add a note', async ({ wiki, store }) => {
  const title = `Probe ${Date.now()}`;
  await wiki.create(title, "Order more ''spelt'' flour.");

  const card = wiki.card(title);
  await expect(card.locator('.tc-tiddler-body')).toHaveText('Order more spelt flour.');
  await expect(card.locator('strong')).toHaveText('spelt');

  await expect.poll(async () => (await store.read(title)).status()).toBe(200);
  const saved = await (await store.read(title)).json();
  expect(saved.text).toBe("Order more ''spelt'' flour.");
});
