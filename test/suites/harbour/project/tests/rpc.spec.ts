import { expect, test } from '@playwright/test';

test('the berth is deep enough on a rising tide', async ({ request }) => {
  let id = 0;
  const call = async (method: string, params = {}) =>
    (await (await request.post('/rpc', { data: { jsonrpc: '2.0', id: ++id, method, params } })).json()).result;
  const berth = await call('berth.get', { number: 4 });
  expect(berth.name).toBe('North 4');
  expect(berth.depth).toBe(12);
  expect((await call('tide.now')).state).toBe('rising');
});
