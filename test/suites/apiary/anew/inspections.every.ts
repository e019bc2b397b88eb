import { expect, test } from '@playwright/test';

test('recent inspections of one hive come newest first', async ({ request }) => {
  const response = await request.get('/api/inspections?hive=1&since=2026-05-01');
  expect(response.status()).toBe(200);
  const rows = (await response.json()).items;
  expect(rows.length).toBeGreaterThan(0);
  expect(rows.filter((row) => row.hiveId !== 1)).toEqual([]);
  expect(rows.every((row) => new Date(row.doneOn) >= new Date('2026-05-01'))).toBe(true);
  expect(rows.every((row) => typeof row.miteCount === 'number' && row.miteCount < 10)).toBe(true);
  expect(rows.slice(1).every((row, i) => rows[i].doneOn >= row.doneOn)).toBe(true);
});
