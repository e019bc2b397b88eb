import { expect, test } from './support/client';

test('a harvest is recorded and withdrawn', async ({ apiary }) => {
  const grams = 1000 + Math.floor(Math.random() * 5000);
  const { status, headers, body } = await apiary.send('POST', '/harvests', { data: { hive: 2, grams } });
  expect(status).toBe(201);
  expect(body).toEqual(expect.objectContaining({ hiveId: 2, isBottled: false }));
  expect(headers.location).toBe(`/api/harvests/${body.id}`);

  expect(await apiary.harvests()).toContainEqual(expect.objectContaining({ id: body.id, weightGrams: grams }));

  expect(await apiary.send('DELETE', `/harvests/${body.id}`)).toMatchObject({ status: 204 });
  expect((await apiary.harvests()).map(({ id }) => id)).not.toContain(body.id);
});
