import { randomUUID } from 'node:crypto';
import { expect, test } from './vault';

test('a secret keeps its versions, and a stale write is refused', async ({ vault }) => {
  const path = `secret/data/monitor/${randomUUID()}`;
  await vault.write(path, { data: { colour: 'red' } });
  await vault.write(path, { data: { colour: 'blue' }, options: { cas: 1 } });

  const stale = await vault.post(path, { data: { colour: 'green' }, options: { cas: 1 } });
  expect(stale.status()).toBe(400);

  const latest = await vault.read(path);
  expect(latest.data).toEqual({ colour: 'blue' });
  expect(latest.metadata).toEqual({ created_time: expect.any(String), deletion_time: '', destroyed: false, version: 2 });

  const first = await vault.read(`${path}?version=1`);
  expect(first.data.colour).toBe('red');
});
