import { test } from '@playwright/test';
import { expect } from './support/schema';

const hive = {
  type: 'object',
  required: ['id', 'hiveName', 'frameCount'],
  properties: {
    id: { type: 'integer' },
    hiveName: { type: 'string', minLength: 1 },
    frameCount: { type: 'integer', minimum: 1 },
  },
};

test('the hives are listed', async ({ request }) => {
  const response = await request.get('/api/hives');
  expect(response.status()).toBe(200);
  const { items } = await response.json();
  expect(items).toFitSchema({ type: 'array', minItems: 3, maxItems: 3, items: hive });
  expect(new Set(items.map(({ id }) => id)).size).toBe(3);
});
