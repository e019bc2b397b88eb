import { expect, test } from '@playwright/test';

test('a deleted queue leaves the list', async ({ request }) => {
  const name = `probe-${Date.now()}`;
  const path = `/api/queues/%2F/${name}`;
  await expect(await request.put(path, { data: { durable: true } })).toBeOK();
  expect((await (await request.get(path)).json()).arguments).toEqual({});
  await expect(await request.delete(path)).toBeOK();
  const queues = await (await request.get('/api/queues')).json();
  expect(queues.map((queue) => queue.name)).not.toContain(name);
});
