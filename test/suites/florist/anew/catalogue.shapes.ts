import { type APIRequestContext, expect, test } from '@playwright/test';

async function productsOn(request: APIRequestContext, page: number) {
  const response = await request.get('/api/v2/products', { params: { page, limit: 3 } });
  expect(response.status()).toBe(200);
  expect(response.headers()['content-type']).toMatch(/application\/json/);
  return response.json();
}

test('the catalogue is paged', async ({ request }) => {
  const { data, meta } = await productsOn(request, 1);
  expect(data).toBeInstanceOf(Array);
  expect(data).toHaveLength(3);
  expect(meta).toEqual({ page: 1, limit: 3, total: 4 });
  data.forEach((product: { price: number; tags: string[] }) => {
    expect(product).toMatchObject({ id: expect.any(Number), name: expect.any(String) });
    expect(product.price).toBeGreaterThan(0);
    expect(product.tags).not.toHaveLength(0);
  });

  const second = await productsOn(request, 2);
  expect(second.data.map(({ name }: { name: string }) => name)).toEqual(['Sunflowers']);
});
