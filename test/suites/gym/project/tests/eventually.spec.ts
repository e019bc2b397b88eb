import { expect, test } from '@playwright/test';

test('stores a goal', async ({ request }) => {
  const { id } = await (await request.post('/api/goals', { data: { text: 'Ten laps' } })).json();
  const read = async () => (await request.get(`/api/goals?id=${id}`)).json();
  expect((await read()).text).toBe('Ten laps');
});
