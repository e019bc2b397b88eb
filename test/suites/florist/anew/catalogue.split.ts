import { expect, test } from '@playwright/test';

const url = (page: number) => `/api/v2/products?${new URLSearchParams({ page: `${page}`, limit: '3' })}`;

test('the first page is full', async ({ request }) => {
  const response = await request.get(url(1));
  expect(response.status()).toBe(200);
  expect(response.headers()).toMatchObject({ 'content-type': expect.stringContaining('application/json') });
  const body = await response.json();
  const product = expect.objectContaining({
    id: expect.anything(),
    name: expect.any(String),
    price: expect.any(Number),
  });
  expect(body).toMatchObject({ data: [product, product, product], meta: { page: 1, total: 4 } });
  const wrong = body.data.filter(({ price, tags }) => !(price > 0 && tags.length > 0));
  expect(wrong, 'products with no price or no tag').toEqual([]);
});

test('the second page has the rest', async ({ request }) => {
  const response = await request.get(url(2));
  await expect(response).toBeOK();
  await expect(response.json()).resolves.toMatchObject({ data: [{ name: 'Sunflowers' }] });
});
