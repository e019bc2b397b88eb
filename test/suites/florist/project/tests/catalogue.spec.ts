import { expect, test } from '@playwright/test';

test('the catalogue is paged', async ({ request }) => {
  const response = await request.get('/api/products?page=1&limit=3');
  expect(response.status()).toBe(200);
  expect(response.headers()['content-type']).toContain('application/json');
  const body = await response.json();
  expect(Array.isArray(body.data)).toBe(true);
  expect(body.data.length).toBe(3);
  expect(body.meta.page).toBe(1);
  expect(body.meta.total).toBe(4);
  for (const product of body.data) {
    expect(product).toHaveProperty('id');
    expect(typeof product.name).toBe('string');
    expect(product.price).toBeGreaterThan(0);
    expect(product.tags.length).toBeGreaterThan(0);
  }

  const second = await (await request.get('/api/products?page=2&limit=3')).json();
  expect(second.data.length).toBe(1);
  expect(second.data[0].name).toBe('Sunflowers');
});
