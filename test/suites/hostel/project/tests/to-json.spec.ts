import { expect, test } from '@playwright/test';

test('gives the weather', async ({ request }) => {
  const text = await (await request.get('/api/weather')).text();
  expect(Number(/<degrees>(.*?)</.exec(text)?.[1])).toBe(21);
});
