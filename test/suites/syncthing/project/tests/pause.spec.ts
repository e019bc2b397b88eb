import { expect, test } from './fixtures';

test.afterEach(({ rest }) => rest.patch('/rest/config/folders/invoices', { data: { paused: false } }));

test('a folder is paused and resumed', async ({ page, panel }) => {
  await page.goto('/');
  const heading = panel('Invoices').getByRole('heading');
  await expect(heading).toHaveText(/Unshared/);
  await heading.click();
  await panel('Invoices').getByRole('button', { name: 'Pause' }).click();
  await expect(heading).toContainText('Paused');
  await heading.click();
  await panel('Invoices').getByRole('button', { name: 'Resume' }).click();
  await expect(heading).toContainText('Unshared');
});
