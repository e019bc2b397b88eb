import { expect, test } from '@playwright/test';

test('a bay is open', async ({ request }) => {
  await expect(await request.get('/api/hours')).toBeOK();
  const response = await request.get('/api/bays/1');
  await expect(response).toBeOK();
  expect((await response.json()).state).toBe('open');
});
