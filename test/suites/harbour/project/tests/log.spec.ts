import { expect, test } from '@playwright/test';

test('the log holds one line for each event', async ({ request }) => {
  const text = await (await request.get('/api/log')).text();
  const lines = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.map((line) => line.event)).toEqual(['arrived', 'moored', 'cleared']);
  for (const line of lines) expect(line.crew).toBe(14);
});
