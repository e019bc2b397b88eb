import { expect, test } from '@playwright/test';

test('a visitor stays on one server', async ({ request }) => {
  const names = new Set<string>();
  for (let visit = 0; visit < 4; visit++) {
    const answer = await request.get('/cart');
    names.add((await answer.json()).name);
  }
  expect(names.size).toBe(1);
});
