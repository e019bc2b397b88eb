import { expect, test } from '@playwright/test';

test('the figures agree', async ({ request }) => {
  const report = await (await request.get('/api/stations')).json();
  expect(report.area).toBe('Dales');
  const { stations } = report;
  const ids = stations.map((station) => station.id);
  expect(new Set(ids).size).toBe(ids.length);
  const lags = stations.map((station) => station.lagSeconds);
  expect(Math.max(...lags)).toBeLessThan(300);
  const kinds = {};
  for (const { kind } of stations) kinds[kind] = (kinds[kind] ?? 0) + 1;
  expect(kinds).toEqual({ pump: 4, meter: 2, valve: 1 });
  const summary = await (await request.get('/api/summary')).json();
  expect(summary.running).toBe(stations.length);
});
