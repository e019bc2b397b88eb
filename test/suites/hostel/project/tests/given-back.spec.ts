import { expect, test } from '@playwright/test';

test('frees a locker', async ({ request }) => {
  const locker = await (await request.post('/api/lockers')).json();
  expect(locker.name).toBe('Locker');
  const address = `/api/lockers?key=${locker.key}`;
  expect((await request.delete(address)).status()).toBe(204);
  expect((await request.get(address)).status()).toBe(404);
});
