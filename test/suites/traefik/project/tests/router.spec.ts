import { expect, test } from '@playwright/test';

test("the office's router is as it was reviewed", async ({ request }) => {
  const router = await (await request.get('/api/http/routers/office@file')).json();
  expect(router).toEqual({
    name: 'office@file',
    provider: 'file',
    status: 'enabled',
    rule: 'PathPrefix(`/office`)',
    service: 'shop',
    middlewares: ['inside@file', 'staff@file'],
    entryPoints: ['web'],
    using: ['web'],
  });
});
