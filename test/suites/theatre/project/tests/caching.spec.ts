import { expect, test } from '@playwright/test';

test('redirects to a programme that can be cached', async ({ request }) => {
  const moved = await request.get('/whats-on', { maxRedirects: 0 });
  expect(moved.status()).toBe(301);
  const first = await request.get(moved.headers().location);
  expect((await first.json()).title).toBe('Spring');
  const again = await request.get(first.url(), { headers: { 'if-none-match': first.headers().etag } });
  expect(again.status()).toBe(304);
});
