import { expect, test } from '@playwright/test';

test('six stalls are open', async ({ request }) => {
  const { stalls } = await (await request.get('/api/stalls')).json();
  const open = stalls.filter((stall) => stall.open);
  expect(open.length).toBe(6);
});
