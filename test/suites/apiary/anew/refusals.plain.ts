import { expect, test } from '@playwright/test';

test('a harvest needs a hive', async ({ request }) => {
  const nameless = await request.post('/api/harvests', { data: { grams: 500 } });
  expect(nameless.status()).toBe(422);
  expect((await nameless.json()).error).toEqual({ code: 'required', field: 'hive' });
});

test('a harvest weighs something', async ({ request }) => {
  const empty = await request.post('/api/harvests', { data: { hive: 1, grams: 0 } });
  expect(empty.status()).toBe(422);
  expect((await empty.json()).error).toEqual({ code: 'too_small', field: 'grams' });
});

test('a harvest comes from a known hive', async ({ request }) => {
  const stray = await request.post('/api/harvests', { data: { hive: 99, grams: 500 } });
  expect(stray.status()).toBe(404);
  expect((await stray.json()).error.code).toBe('no_such_hive');
});
