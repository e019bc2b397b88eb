import { expect, test } from './fixtures';

test('a revoked token is refused', async ({ page, hub }) => {
  const note = `lent ${Date.now()}`;
  const { token } = await (await hub.post('users/teacher/tokens', { data: { note, expires_in: 600 } })).json();
  await page.goto('/hub/token');
  const row = page.locator('.token-row').filter({ hasText: note });
  await row.locator('.revoke-token-btn').click();
  await expect(row).toHaveCount(0);
  const refused = await hub.get('user', { headers: { Authorization: `token ${token}` } });
  expect(refused.status()).toBe(403);
});
