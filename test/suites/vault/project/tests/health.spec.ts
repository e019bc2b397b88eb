import { expect, test } from '@playwright/test';

test('the server is active, on time and a release', async ({ request }) => {
  const health = await (await request.get('/v1/sys/health')).json();
  expect(health).toMatchObject({ initialized: true, sealed: false, standby: false });
  expect(health.version).toMatch(/^1\.\d\.\d+$/);
  expect(Math.abs(Date.now() / 1000 - health.server_time_utc)).toBeLessThan(300);
});
