import { expect, test, unique } from '../support/forge';

test('a private repository is made with a readme, and deleted', async ({ page }) => {
  const name = unique('probe');
  await page.goto('/repo/create');
  await page.getByLabel('Repository Name').fill(name);
  await page.getByLabel('Make repository private').check();
  await page.getByLabel('Description').fill('Made by the monitor');
  await page.getByLabel('Initialize Repository').check();
  await page.getByRole('button', { name: 'Create Repository' }).click();
  await expect(page.locator('.repo-header')).toContainText('Private');

  await page.goto(`/rita/${name}/src/branch/master/README.md`);
  await expect(page.locator('.file-view').getByRole('heading')).toHaveText(name);
  await expect(page.locator('.file-view').getByRole('paragraph')).toHaveText('Made by the monitor');

  await page.getByRole('link', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'Delete This Repository' }).click();
  const dialog = page.locator('#delete-repo-modal');
  await dialog.getByLabel('Repository Name').fill(name);
  await dialog.getByRole('button', { name: 'Delete Repository' }).click();
  await expect(page.locator('.flash-success')).toHaveText('The repository has been deleted.');
});
