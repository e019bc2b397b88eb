import { expect, test } from '@playwright/test';

test('answers in German', async ({ request }) => {
  const answer = await request.get('/api/greeting', { headers: { 'accept-language': 'de' } });
  expect(answer.status()).toBe(200);
  expect((await answer.json()).name).toBe('Hostel');
});
