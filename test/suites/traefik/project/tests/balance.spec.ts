import { expect, test } from '@playwright/test';

test('both servers of the shop take requests', async ({ request }) => {
  const names: string[] = [];
  for (let visit = 0; visit < 4; visit++) names.push((await (await request.get('/shop/')).json()).name);
  expect([...new Set(names)].sort()).toEqual(['shop-1', 'shop-2']);
});
