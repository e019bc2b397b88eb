import { expect, test } from '@playwright/test';

test('an unknown role cannot sign in', async ({ request }) => {
  const response = await request.post('/v1/auth/approle/login', { data: { role_id: 'nobody', secret_id: 'nothing' } });
  await expect(response).not.toBeOK();
  expect(await response.text()).toContain('invalid role ID');
});
