import { expect, test } from '@playwright/test';
import { api } from './support/axios';

const byId = async () => new Map((await api.get('/api/harvests')).data.items.map((each) => [each.id, each]));

test('a harvest is recorded and withdrawn', async () => {
  const grams = 1000 + Math.floor(Math.random() * 5000);
  const created = await api.post('/api/harvests', { hive: 2, grams });
  expect(created.status).toBe(201);
  const { id } = created.data;
  try {
    expect(created.data.hiveId).toBe(2);
    expect(created.data.isBottled).toBe(false);
    expect(created.headers.location).toBe(`/api/harvests/${id}`);
    expect((await byId()).get(id)).toHaveProperty('weightGrams', grams);
  } finally {
    expect((await api.delete(`/api/harvests/${id}`)).status).toBe(204);
  }
  expect((await byId()).has(id)).toBe(false);
});
