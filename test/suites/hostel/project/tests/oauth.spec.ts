import { expect, test } from '@playwright/test';

test('sums the takings', async ({ request }) => {
  const authorization = `Basic ${btoa(`desk:${process.env.DESK_SECRET}`)}`;
  const answer = await request.get('/api/takings', { headers: { authorization } });
  expect(answer.status()).toBe(200);
  expect((await answer.json()).cents).toBe(91200);
});
