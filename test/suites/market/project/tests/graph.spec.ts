import { expect, test } from '@playwright/test';

test('the stall is described', async ({ request }) => {
  const answer = await request.post('/graphql', { data: { query: '{ stall(id: 1) { title open goods } }' } });
  expect(answer.ok()).toBe(true);
  const { stall } = (await answer.json()).data;
  expect(stall.title).toBe('Ash');
  expect(stall.open).toBe(true);
  expect(stall.goods.length).toBe(2);
});
