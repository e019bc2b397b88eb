import { expect, test } from './fixtures';

test('a new token works and lasts a week', async ({ page, hub }) => {
  const note = `marking ${Date.now()}`;
  await page.goto('/hub/home');
  await page.getByRole('link', { name: 'Token' }).click();
  await page.getByLabel('Note').fill(note);
  await page.getByLabel('Token expires', { exact: true }).selectOption('604800');
  await page.getByRole('button', { name: 'Request new API token' }).click();

  const shown = page.locator('#token-result');
  await expect(shown).toHaveText(/^[0-9a-f]{32}$/);
  const me = await hub.get('user', { headers: { Authorization: `token ${await shown.textContent()}` } });
  expect((await me.json()).name).toBe('teacher');

  await page.reload();
  const row = page.getByRole('row', { name: note });
  await expect(row.getByRole('cell').nth(3)).toHaveText('in 7 days');
  await row.getByRole('button', { name: 'revoke' }).click();
  await expect(row).toBeHidden();
});
