import { expect, test } from '@playwright/test';
import { api } from './support/axios';

test('a hive has a queen, and may be cached', async () => {
  const { status, data, headers } = await api.get('/api/hives/1');
  expect(status).toBe(200);
  expect(data).toMatchObject({ hiveName: 'Clover', frameCount: 10, queen: { markedColour: 'blue' } });
  expect(headers).toHaveProperty('cache-control', 'private, max-age=60');

  const cached = await api.get('/api/hives/1', { headers: { 'If-None-Match': headers.etag } });
  expect(cached.status).toBe(304);
});
