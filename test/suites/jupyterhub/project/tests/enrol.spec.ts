import { expect, test } from './fixtures';

test('the teacher enrols a guest and removes them', async ({ page, hub, guestName }) => {
  await page.goto('/hub/admin');
  await page.locator('#add-users').click();
  await page.locator('#add-users-dialog textarea').fill(guestName);
  await page.locator('#add-users-dialog .save-button').click();

  const row = page.getByRole('row', { name: guestName });
  await expect(row).toBeVisible();
  await expect(row).not.toContainText('admin');

  await row.getByRole('button', { name: 'delete user' }).click();
  await page.locator('#delete-user-dialog .delete-button').click();
  await expect(page.getByRole('row', { name: 'teacher' })).toBeVisible();
  await expect(row).toHaveCount(0);
  expect((await hub.get(`users/${guestName}`)).status()).toBe(404);
});
