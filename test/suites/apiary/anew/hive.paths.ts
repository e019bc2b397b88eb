import { expect, test } from '@playwright/test';

const FACTS = { hiveName: 'Clover', frameCount: 10, 'queen.markedColour': 'blue' };

test('a hive has a queen', async ({ request }) => {
  const response = await request.get('/api/hives/1');
  await expect(response).toBeOK();
  const hive = await response.json();
  for (const [path, value] of Object.entries(FACTS)) expect.soft(hive).toHaveProperty(path, value);
});

test('a hive may be cached', async ({ request }) => {
  const { etag, 'cache-control': rule } = (await request.get('/api/hives/1')).headers();
  expect(rule.split(', ')).toEqual(['private', 'max-age=60']);
  const again = await request.get('/api/hives/1', { headers: { 'if-none-match': etag } });
  expect(again.status()).toBe(304);
});
