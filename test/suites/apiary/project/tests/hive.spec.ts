import { expect, test } from '@playwright/test';

test('a hive has a queen, and may be cached', async ({ request }) => {
  const res = await request.get('/api/hives/1');
  expect(res.ok()).toBe(true);
  const hive = await res.json();
  expect(hive.hive_name).toBe('Clover');
  expect(hive.frame_count).toBe(10);
  expect(hive.queen.marked_colour).toBe('blue');
  expect(res.headers()['cache-control']).toBe('private, max-age=60');

  const again = await request.get('/api/hives/1', { headers: { 'If-None-Match': res.headers().etag } });
  expect(again.status()).toBe(304);
});
