import { expect, test } from '@playwright/test';

test('describes the room', async ({ request }) => {
  const room = await (await request.get('/api/room')).json();
  expect(room).toEqual({ name: 'Studio', mats: 20 });
});
