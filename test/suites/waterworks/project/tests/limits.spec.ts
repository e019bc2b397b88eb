import { expect, test } from '@playwright/test';

test('no station is behind, leaks or loses its permit', async ({ request }) => {
  const report = await (await request.get('/api/stations')).json();
  expect(report.area).toBe('Dales');
  const { stations } = report;
  expect(stations.filter((station) => station.lagSeconds > 300)).toEqual([]);
  expect(stations.some((station) => /leak|burst/i.test(station.note))).toBe(false);
  const soon = Date.now() + 14 * 86_400_000;
  expect(stations.every((station) => Date.parse(station.permitEnds) > soon)).toBe(true);
});
