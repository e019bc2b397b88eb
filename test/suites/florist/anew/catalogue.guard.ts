import { expect, test } from '@playwright/test';

interface Product {
  id: number;
  name: string;
  price: number;
  tags: string[];
}

function expectProduct(product: Product) {
  expect(product.id, 'id').toBeDefined();
  expect(product.name, 'name').toEqual(expect.any(String));
  expect(product.price, `price of ${product.name}`).toBeGreaterThan(0);
  expect(product.tags.length, `tags of ${product.name}`).toBeGreaterThanOrEqual(1);
}

test('the catalogue is paged', async ({ request }) => {
  const pages: Product[][] = [];
  for (const page of [1, 2]) {
    const response = await request.get('/api/v2/products', { params: { limit: 3, page } });
    expect(response.status()).toBe(200);
    expect(response.headers()['content-type'].includes('application/json')).toBeTruthy();
    const { data, meta } = await response.json();
    expect(meta).toMatchObject({ page, total: 4 });
    pages.push(data);
  }
  expect(pages.map(({ length }) => length)).toEqual([3, 1]);
  pages.flat().forEach(expectProduct);
  expect(pages.flat().at(-1)?.name).toBe('Sunflowers');
});
