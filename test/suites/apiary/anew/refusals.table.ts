import { expect, test } from '@playwright/test';

const CASES = [
  { title: 'no hive', data: { grams: 500 }, status: 422, error: { code: 'required', field: 'hive' } },
  { title: 'no weight', data: { hive: 1, grams: 0 }, status: 422, error: { code: 'too_small', field: 'grams' } },
  { title: 'an unknown hive', data: { hive: 99, grams: 500 }, status: 404, error: { code: 'no_such_hive' } },
];

for (const { title, data, status, error } of CASES) {
  test(`a harvest with ${title} is refused`, async ({ request }) => {
    const response = await request.post('/api/harvests', { data });
    expect(response.status()).toBe(status);
    expect(await response.json()).toMatchObject({ error });
  });
}
