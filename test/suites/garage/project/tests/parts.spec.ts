import { expect, test } from '@playwright/test';

test('parts are in stock', async ({ request }) => {
  const response = await request.get('/api/parts', { params: { make: 'volvo', grade: 'std' } });
  await expect(response).toBeOK();
  expect((await response.json()).inStock).toBe(7);
});
