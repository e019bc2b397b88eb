import { expect, test } from '@playwright/test';

test('a draft is saved', async ({ request }) => {
  const name = 'monitor-draft';
  const response = await request.post('/api/drafts', { data: { name } });
  expect(response.status()).toBe(201);
  expect(await response.json()).toEqual({ name, state: 'saved' });
});
