import { expect, test } from '@playwright/test';

test('baking adds a loaf', async ({ request }) => {
  const loaves = async () => (await (await request.get('/api/stock')).json()).loaves;
  const before = await loaves();
  await request.post('/api/bake');
  expect(await loaves()).toBe(before + 1);
});
