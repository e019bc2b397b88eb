import { expect, test } from '@playwright/test';

test('the hives are listed', async ({ request }) => {
  const res = await request.get('/api/hives');
  expect(res.status()).toBe(200);
  const hives = await res.json();
  expect(hives.length).toBe(3);
  hives.forEach((hive) => {
    expect(typeof hive.id).toBe('number');
    expect(hive.hive_name).toBeTruthy();
    expect(hive.frame_count).toBeGreaterThan(0);
  });
  const ids = hives.map((hive) => hive.id);
  expect(new Set(ids).size).toBe(ids.length);
});
