import { expect, test } from './fixtures';

test('a folder is added and removed', async ({ page, panel }) => {
  const id = `p${Date.now()}`;
  const label = `Probe ${id}`;
  await page.goto('/');
  await expect(panel('Invoices')).toContainText('Unshared');
  await page.getByRole('button', { name: 'Add Folder' }).click();
  const form = page.locator('#editFolder');
  await form.locator('#folderLabel').fill(label);
  await form.locator('#folderID').fill(id);
  await form.locator('#folderPath').fill(`~/${id}`);
  await form.getByRole('button', { name: 'Save' }).click();
  await expect(panel(label).getByRole('heading')).toContainText(label);
  await expect(panel(label)).toContainText('Unshared');

  await panel(label).getByRole('heading').click();
  await panel(label).getByRole('button', { name: 'Edit' }).click();
  await form.getByRole('button', { name: 'Remove' }).click();
  await page.locator('#remove-folder-confirmation').getByRole('button', { name: 'Yes' }).click();
  await expect(panel(label)).toHaveCount(0);
});
