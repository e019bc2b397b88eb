import { expect, test } from '@playwright/test';
import { bodyOf } from './support/http';

test('a harvest is recorded and withdrawn', async ({ request }) => {
  const grams = 1000 + Math.floor(Math.random() * 5000);
  const listed = async (id: string) =>
    (await bodyOf(request.get('/api/harvests'))).items.filter((each) => each.id === id);

  const { id, address } = await test.step('record', async () => {
    const response = await request.post('/api/harvests', { data: { hive: 2, grams } });
    expect(response.status()).toBe(201);
    const { id, hiveId, isBottled } = await response.json();
    expect([hiveId, isBottled]).toEqual([2, false]);
    const address = response.headers().location;
    expect(address).toBe(`/api/harvests/${id}`);
    return { id, address };
  });

  await test.step('list', async () => {
    expect(await listed(id)).toMatchObject([{ weightGrams: grams }]);
  });

  await test.step('withdraw', async () => {
    const response = await request.delete(address);
    expect(response.status()).toBe(204);
    expect(await listed(id)).toHaveLength(0);
  });
});
