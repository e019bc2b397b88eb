import { expect, test } from '@playwright/test';

test('all stations and sensors work', async ({ request }) => {
  const report = await (await request.get('/api/stations')).json();
  expect(report.area).toBe('Dales');
  const { stations } = report;
  expect(stations.every((station) => station.state === 'running')).toBe(true);
  const sensors = stations.flatMap((station) => station.sensors);
  expect(sensors.filter((sensor) => !sensor.ok)).toEqual([]);
});
