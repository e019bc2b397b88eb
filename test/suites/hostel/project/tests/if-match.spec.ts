import { expect, test } from '@playwright/test';

test('keeps a notice', async ({ request }) => {
  const text = `Breakfast at eight ${Date.now()}`;
  const put = await request.put('/api/notice', { data: { text } });
  expect(put.status()).toBe(200);
  const notice = await (await request.get('/api/notice')).json();
  expect(notice.text).toBe(text);
});
