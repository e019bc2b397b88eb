import { type APIRequestContext, expect, request as requests, test } from '@playwright/test';

let anonymous: APIRequestContext;
let member: APIRequestContext;

test.beforeAll(async ({ baseURL }) => {
  anonymous = await requests.newContext({ baseURL: `${baseURL}/api/v2/` });
  const login = await anonymous.post('tokens', { data: { password: process.env.SHOP_PASSWORD } });
  const extraHTTPHeaders = { Authorization: `Bearer ${(await login.json()).token}` };
  member = await requests.newContext({ baseURL: `${baseURL}/api/v2/`, extraHTTPHeaders });
});

test.afterAll(() => Promise.all([anonymous.dispose(), member.dispose()]));

test('a card needs a token', async () => {
  const response = await anonymous.post('cards', { data: { to: 'Mum', message: 'Hello' } });
  expect([response.status(), (await response.json()).error]).toEqual([401, 'Unauthorized']);
});

test('a card needs a name and a message', async () => {
  const responses = await Promise.all(
    [{ message: 'Hello' }, { to: 'Mum' }].map((data) => member.post('cards', { data })),
  );
  expect(responses.map((response) => response.status())).toEqual([400, 400]);
  const bodies = await Promise.all(responses.map((response) => response.json()));
  expect(bodies.map(({ errors: [first] }) => first.field)).toEqual(['to', 'message']);
});
