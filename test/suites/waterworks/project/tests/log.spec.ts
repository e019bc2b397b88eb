import { expect, test } from '@playwright/test';

test('the log is clean', async ({ request }) => {
  const report = await (await request.get('/api/stations')).json();
  expect(report.area).toBe('Dales');
  const log = await (await request.get('/log.txt')).text();
  const errors = log.split('\n').filter((line) => line.includes('ERROR'));
  expect(errors).toEqual([]);
  const depth = Number(/^INFO queue (\d+)/m.exec(log)?.[1]);
  expect(depth).toBeLessThan(100);
});
