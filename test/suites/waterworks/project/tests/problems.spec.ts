import { expect, test } from '@playwright/test';

test('nothing is amiss', async ({ request }) => {
  const report = await (await request.get('/api/stations')).json();
  expect(report.area).toBe('Dales');
  const problems: string[] = [];
  for (const station of report.stations) {
    if (station.lagSeconds > 300) problems.push(`${station.name} is behind`);
    if (station.note.includes('Leak')) problems.push(`${station.name} leaks`);
    if (station.state !== 'running') problems.push(`${station.name} has stopped`);
    if (Date.parse(station.permitEnds) - Date.now() < 14 * 86_400_000) throw new Error('A permit is about to end');
  }
  expect(problems).toEqual([]);
});
