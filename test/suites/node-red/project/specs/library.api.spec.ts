import { expect, test } from '../helpers/fixtures';

test('a flow saved to the library can be listed and read', async ({ admin }) => {
  const stamp = Math.random().toString(36).slice(2);
  const name = `monitor-${stamp}`;
  const flow = [{ id: 'note', type: 'comment', name: `smoke ${stamp}` }];

  const saved = await admin.post(`/library/flows/${name}`, { data: flow });
  expect(saved.status()).toBe(204);

  // The answer comes before the file is written.
  const list = async () => (await admin.get('/library/flows')).json();
  await expect.poll(async () => (await list()).f ?? []).toContain(name);

  const read = await admin.get(`/library/flows/${name}`);
  expect(await read.json()).toEqual(flow);
});
