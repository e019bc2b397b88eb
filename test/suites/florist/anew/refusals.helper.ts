import { type APIResponse, expect, test } from '@playwright/test';

async function expectRefusal(answer: Promise<APIResponse>, status: number, body: object) {
  const response = await answer;
  expect({ status: response.status(), body: await response.json() }).toMatchObject({ status, body });
}

test('a card is refused where something is missing', async ({ request }) => {
  const write = (data: object, headers = {}) => request.post('/api/v2/cards', { headers, data });
  await expectRefusal(write({ to: 'Mum', message: 'Hello' }), 401, { error: 'Unauthorized' });

  const login = await request.post('/api/v2/tokens', { data: { password: process.env.SHOP_PASSWORD } });
  const headers = { Authorization: `Bearer ${(await login.json()).token}` };
  await expectRefusal(write({ message: 'Hello' }, headers), 400, { errors: [{ field: 'to' }] });
  await expectRefusal(write({ to: 'Mum' }, headers), 400, { errors: [{ field: 'message' }] });
});
