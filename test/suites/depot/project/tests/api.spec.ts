import { expect, test } from '@playwright/test';

test('the parcel is served', async ({ request }) => {
  const response = await request.get('/api/parcel');
  const parcel = await response.json();
  expect(parcel.ref).toBe('PX-4711');
  expect(response.headers()['cache-control']).toContain('private, no-store');
  expect(parcel.note).not.toMatch(/error|failed/);
  expect(parcel.due).toMatch(/^\d{4}-\d\d-\d\d$/);
  expect(Date.now() - Date.parse(parcel.updatedAt)).toBeLessThan(600_000);
  expect(parcel.scans.length).toBeGreaterThanOrEqual(5);
  expect(parcel.boxes[0].grams + parcel.boxes[1].grams).toBeLessThan(1000);
  expect(parcel.tags).toContain('fragile');
  expect(parcel.kilos).toBeCloseTo(2.54, 2);
  expect(parcel.errors / parcel.requests).toBeLessThan(0.01);
});
