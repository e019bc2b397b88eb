import { expect, test } from './fixtures';

test('the teacher makes a guest an administrator', async ({ page, guest }) => {
  await page.goto('/hub/admin');
  const row = page.getByRole('row', { name: guest });
  await row.getByRole('button', { name: 'edit user' }).click();
  const form = page.locator('#edit-user-dialog');
  await form.getByLabel('Admin').check();
  const saved = page.waitForResponse((response) => response.request().method() === 'PATCH');
  await form.getByText('Edit User').last().click();
  expect((await saved).status()).toBe(200);
  await expect(row.locator('.admin-col')).toHaveText('admin');
});
