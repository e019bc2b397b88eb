import { expect, test } from '@playwright/test';

test('the old address leads to the shop for good', async ({ request, baseURL }) => {
  const answer = await request.get('/store/lamps?colour=red', { maxRedirects: 0 });
  expect(answer.status()).toBe(301);
  expect(answer.headers().location).toBe(`${baseURL}/shop/lamps?colour=red`);
});
