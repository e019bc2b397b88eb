import { expect, test } from '@playwright/test';

test('prices every bed', async ({ request }) => {
  const list = await (await request.get('/api/beds', { params: { limit: 50 } })).json();
  expect(list.name).toBe('Beds');
  for (const bed of list.beds) expect(bed.cents).toBeGreaterThan(0);
});
