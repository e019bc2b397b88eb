import { expect, test } from '@playwright/test';

test('names the keeper', async ({ request }) => {
  const room = await (await request.get('/api/room')).json();
  expect(room.keeper.name).toBe('Tomas');
});
