import { expect, test } from '@playwright/test';

test('each station runs', async ({ request }) => {
  const report = await (await request.get('/api/stations')).json();
  expect(report.area).toBe('Dales');
  const { stations } = report;
  for (const station of stations) {
    expect(station.state, station.name).toBe('running');
  }
});
