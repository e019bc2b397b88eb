import { expect, test } from '@playwright/test';

test('a harvest needs a hive', async ({ request }) => {
  const res = await request.post('/api/harvests', { data: { grams: 500 } });
  expect(res.status()).toBe(422);
  const body = await res.json();
  expect(body.error_code).toBe('required');
  expect(body.error_field).toBe('hive');
});

test('a harvest weighs something', async ({ request }) => {
  const res = await request.post('/api/harvests', { data: { hive: 1, grams: 0 } });
  expect(res.status()).toBe(422);
  const body = await res.json();
  expect(body.error_code).toBe('too_small');
  expect(body.error_field).toBe('grams');
});

test('a harvest comes from a known hive', async ({ request }) => {
  const res = await request.post('/api/harvests', { data: { hive: 99, grams: 500 } });
  expect(res.status()).toBe(404);
  expect((await res.json()).error_code).toBe('no_such_hive');
});
