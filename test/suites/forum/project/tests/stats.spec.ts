import { expect, test } from '@playwright/test';
import { fake } from '../lib/fake';

test('an article is counted and removed', async ({ request }) => {
  const { slug } = await (await request.post('/api/articles', { data: { title: fake.phrase() } })).json();
  await expect(await request.post(`/api/likes/${slug}`)).toBeOK();
  const stats = await (await request.get(`/api/stats/${slug}`)).json();
  expect(stats.likes).toBe(1);
  expect(stats.state).toBe('live');
  await request.delete(`/api/articles/${slug}`);
  expect((await request.get(`/api/articles/${slug}`)).status()).toBe(404);
});
