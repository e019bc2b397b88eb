import { expect, test } from '@playwright/test';

test('refuses no nights', async ({ request }) => {
  const answer = await request.post('/api/enquiries', { data: { room: 'Attic', nights: 0 } });
  expect(answer.status()).toBe(422);
  expect((await answer.json()).error).toBe('nights must be positive');
});
