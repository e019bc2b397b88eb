import { expect, test } from '@playwright/test';
import { submit } from './support/forms';

test('a clerk reads products, adds none, and signs out', async ({ request }) => {
  const account = { username: process.env.CLERK_NAME ?? '', password: process.env.CLERK_PASSWORD ?? '' };
  expect((await submit(request, '/admin/login/', account)).status()).toBe(302);

  const list = await request.get('/admin/shop/product/');
  expect(list.status()).toBe(200);
  expect(await list.text()).toContain('Green Sencha');
  expect((await request.get('/admin/shop/product/add/')).status()).toBe(403);

  await expect(await request.get('/admin/logout/')).toBeOK();
  const after = await request.get('/admin/shop/product/', { maxRedirects: 0 });
  expect(after.status()).toBe(302);
  expect(after.headers().location).toContain('/admin/login/');
});
