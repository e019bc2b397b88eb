import { expect, test } from '@playwright/test';
import dayjs from 'dayjs';

test('recent inspections of one hive come newest first', async ({ request }) => {
  const query = new URLSearchParams({ hive: '1', since: '2026-05-01' });
  const response = await request.get(`/api/inspections?${query}`);
  expect(response.status()).toBe(200);
  const { items: inspections } = await response.json();
  expect(inspections.length).toBeGreaterThanOrEqual(1);

  let previous = dayjs('2999-01-01');
  for (const inspection of inspections) {
    await test.step(`inspection ${inspection.id}`, () => {
      const day = dayjs(new Date(inspection.doneOn));
      expect(inspection.hiveId).toBe(1);
      expect(day.isAfter('2026-04-30'), 'is recent').toBe(true);
      expect(day.isAfter(previous), 'is out of order').toBe(false);
      expect(inspection.miteCount).toBeLessThan(10);
      previous = day;
    });
  }
});
