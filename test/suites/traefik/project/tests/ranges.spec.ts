import { expect, test } from '@playwright/test';

test('only our networks reach the office', async ({ request }) => {
  const list = await (await request.get('/api/http/middlewares/inside@file')).json();
  expect(list.ipWhiteList.sourceRange).toEqual(['127.0.0.1/32', '10.0.0.0/8']);
  expect(list.usedBy).toContain('office@file');
});
