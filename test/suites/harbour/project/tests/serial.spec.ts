import { type APIRequestContext, expect, test } from '@playwright/test';

test.describe.serial('a port call', () => {
  let api: APIRequestContext;
  let id: string;
  const read = async () => (await api.get(`/api/calls/${id}`)).json();

  test.beforeAll(async ({ playwright, baseURL }) => {
    api = await playwright.request.newContext({ baseURL });
    ({ id } = await (await api.post('/api/calls', { data: { ship: 'Alba' } })).json());
  });
  test.afterAll(async () => {
    await api.delete(`/api/calls/${id}`);
    await api.dispose();
  });

  test('is expected', async () => {
    const call = await read();
    expect(call.ship).toBe('Alba');
    expect(call.stage).toBe('expected');
  });
  test('moors', async () => {
    await api.patch(`/api/calls/${id}`, { data: { stage: 'moored' } });
    expect((await read()).stage).toBe('moored');
  });
});
