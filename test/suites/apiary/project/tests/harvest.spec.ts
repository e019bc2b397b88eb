import { expect, test } from '@playwright/test';

test('a harvest is recorded and withdrawn', async ({ request }) => {
  const grams = 1000 + Math.floor(Math.random() * 5000);
  const created = await request.post('/api/harvests', { data: { hive: 2, grams } });
  expect(created.status()).toBe(201);
  const harvest = await created.json();
  expect(harvest.hive_id).toBe(2);
  expect(harvest.is_bottled).toBe(false);
  expect(created.headers().location).toBe(`/api/harvests/${harvest.id}`);

  const all = await (await request.get('/api/harvests')).json();
  const found = all.find((each) => each.id === harvest.id);
  expect(found).toBeDefined();
  expect(found.weight_grams).toBe(grams);

  expect((await request.delete(`/api/harvests/${harvest.id}`)).status()).toBe(204);
  const left = await (await request.get('/api/harvests')).json();
  expect(left.some((each) => each.id === harvest.id)).toBe(false);
});
