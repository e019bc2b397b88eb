import { expect, test } from '@playwright/test';

const as = (user: string) => ({ headers: { authorization: `Bearer ${user}` } });

test('keeps a booking to its owner', async ({ request }) => {
  const own = await request.get('/api/booking?of=ada', as('ada'));
  expect((await own.json()).title).toBe('Hamlet');
  const foreign = await request.get('/api/booking?of=ada', as('ben'));
  expect(foreign.status()).toBe(403);
});
