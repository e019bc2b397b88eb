import { expect, test } from '@playwright/test';

test('describes the club', async ({ request }) => {
  const answer = await request.get('/api/club');
  const club = await answer.json();
  expect(club.name).toBe('Gym');
  expect(club.balance).toBe(-1250);
  expect(club.tags).toEqual(['sauna', 'pool']);
  const headers = answer.headers();
  for (const name of ['x-content-type-options', 'x-frame-options']) expect(name in headers).toBe(true);
  expect(Number(headers['strict-transport-security'].split('=')[1]) > 86_400).toBe(true);
});
