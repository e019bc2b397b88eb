import { expect, test, unique } from '../support/forge';

test('an issue is opened with a label, and closed with a comment', async ({ page }) => {
  const title = unique('Probe');
  await page.goto('/rita/sandbox/issues');
  await page.getByRole('link', { name: 'New Issue' }).click();
  await page.getByPlaceholder('Title').fill(title);
  await page.getByPlaceholder('Leave a comment').fill('This one is **urgent**.');
  const labels = page.locator('.issue-sidebar-combo', { hasText: 'Labels' });
  await labels.getByRole('combobox').click();
  await labels.locator('.menu a.item', { hasText: 'question' }).click();
  await page.getByPlaceholder('Title').click();
  await page.getByRole('button', { name: 'Create Issue' }).click();

  await expect(page).toHaveURL(/\/issues\/\d+$/);
  await expect(page.getByRole('heading', { level: 1 })).toContainText(title);
  await expect(page.getByRole('article').locator('strong')).toHaveText('urgent');
  await expect(labels.locator('.labels-list').getByRole('link')).toHaveText(['question']);

  await page.getByRole('textbox', { name: 'Leave a comment' }).fill('Fixed in the next release.');
  await page.getByRole('button', { name: 'Close with Comment' }).click();
  await expect(page.locator('.issue-state-label')).toHaveText('Closed');
  await expect(page.getByRole('article').last().locator('.render-content')).toHaveText('Fixed in the next release.');
});
