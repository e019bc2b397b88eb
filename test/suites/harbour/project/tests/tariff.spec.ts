import { expect, test } from '@playwright/test';

test('the tariff is as published', async ({ request }) => {
  const tariff = await (await request.get('/api/tariff')).json();
  expect(JSON.stringify(tariff, null, 2)).toMatchSnapshot('tariff.txt');
});
