import { expect, test } from '../support/forge';

test('the issue list is counted, filtered and searched', async ({ page }) => {
  const titles = page.locator('#issue-list .issue-title');
  await page.goto('/rita/billing/issues');
  await expect(page.getByRole('link', { name: /Open$/ })).toHaveText('4 Open');
  await expect(page.getByRole('link', { name: /Closed$/ })).toHaveText('1 Closed');

  const filter = page.locator('#issue-filters .label-filter');
  await filter.click();
  await filter.locator('a.item', { hasText: 'bug' }).click();
  await expect(titles).toHaveText(['Login form forgets the address', 'Invoice totals are rounded twice']);

  await page.getByRole('searchbox').fill('rounded');
  await page.getByRole('searchbox').press('Enter');
  await expect(titles).toHaveText(['Invoice totals are rounded twice']);
});
