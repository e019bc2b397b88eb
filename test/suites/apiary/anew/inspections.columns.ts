import { expect, test } from '@playwright/test';
import { bodyOf } from './support/http';

const SINCE = '2026-05-01';

test('recent inspections of one hive come newest first', async ({ request }) => {
  const { items } = await bodyOf(request.get('/api/inspections', { params: { hive: 1, since: SINCE } }));
  expect(items).not.toHaveLength(0);
  expect([...new Set(items.map((each) => each.hiveId))]).toStrictEqual([1]);
  const days = items.map((each) => each.doneOn);
  expect(days).toEqual([...days].sort().reverse());
  for (const day of days) expect(Date.parse(day)).toBeGreaterThanOrEqual(Date.parse(SINCE));
  for (const { miteCount } of items) expect(miteCount).toBeLessThanOrEqual(9);
});
