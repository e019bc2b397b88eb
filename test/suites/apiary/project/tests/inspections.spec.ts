import { expect, test } from '@playwright/test';

test('recent inspections of one hive come newest first', async ({ request }) => {
  const res = await request.get('/api/inspections?hive=1&since=2026-05-01');
  expect(res.status()).toBe(200);
  const rows = await res.json();
  expect(rows.length).toBeGreaterThan(0);
  for (let i = 0; i < rows.length; i++) {
    expect(rows[i].hive_id).toBe(1);
    expect(new Date(rows[i].done_on).getTime()).toBeGreaterThanOrEqual(new Date('2026-05-01').getTime());
    expect(rows[i].mite_count).toBeLessThan(10);
    if (i > 0) expect(rows[i - 1].done_on >= rows[i].done_on).toBe(true);
  }
});
