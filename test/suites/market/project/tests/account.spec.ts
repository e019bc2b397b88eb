import { expect, test } from '@playwright/test';

test('the stallholder has a plan', async ({ request }) => {
  const entered = await request.post('/api/enter', { data: { handle: process.env.MARKET_HANDLE } });
  const { pass } = await entered.json();
  const me = await request.get('/api/me', { headers: { 'x-pass': pass } });
  expect((await me.json()).plan).toBe('weekly');
});
