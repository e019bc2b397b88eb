import { expect, test } from '@playwright/test';

test('gives the check-in', async ({ request }) => {
  const stay = await (await request.get('/api/stay')).json();
  expect(stay.checkIn * 1000).toBe(Date.UTC(2031, 4, 4, 14));
});
