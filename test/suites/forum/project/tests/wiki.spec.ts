import { expect, test } from '@playwright/test';
import { fake } from '../lib/fake';

test('a page of the wiki is listed and can be read', async ({ request }) => {
  const name = `page-${fake.slug()}`;
  const text = fake.sentence();
  expect((await request.put(`/api/wiki/${name}`, { data: { text } })).status()).toBe(204);
  const listing = await (await request.get('/api/wiki')).json();
  expect(listing).toContain(name);
  const read = await (await request.get(`/api/wiki/${name}`)).json();
  expect(read.text).toBe(text);
  expect(read.state).toBe('live');
});
