import { expect, test } from '@playwright/test';

test('bad harvests are refused', async ({ request }) => {
  const refusalOf = async (data: object) => {
    const response = await request.post('/api/harvests', { data });
    const { error } = await response.json();
    return `${response.status()} ${error?.code} ${error?.field}`;
  };
  expect.soft(await refusalOf({ grams: 500 })).toBe('422 required hive');
  expect.soft(await refusalOf({ hive: 1, grams: 0 })).toBe('422 too_small grams');
  expect.soft(await refusalOf({ hive: 99, grams: 500 })).toBe('404 no_such_hive hive');
});
