import { expect, test } from '@playwright/test';

test.describe('the list of hives', () => {
  let hives: { id: number; frameCount: number }[];

  test.beforeEach(async ({ request }) => {
    const response = await request.get('/api/hives');
    expect(response.status()).toBe(200);
    hives = (await response.json()).items;
  });

  test('has three of them, each with its own id', () => {
    const ids = hives.map(({ id }) => id);
    expect(ids).toEqual([expect.any(Number), expect.any(Number), expect.any(Number)]);
    expect(ids).toEqual([...new Set(ids)]);
  });

  test('describes each', () => {
    for (const hive of hives) expect(hive).toMatchObject({ hiveName: expect.stringMatching(/./) });
    for (const hive of hives) expect(hive.frameCount).toBeGreaterThanOrEqual(1);
  });
});
