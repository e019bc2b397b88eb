import { expect, test } from './operator';

test('a part of a name finds its job', async ({ page }) => {
  await page.goto('/ui/jobs');
  const names = page.locator('tr.job-row a.is-primary');
  await expect(names).toHaveCount(4);
  await page.getByPlaceholder('Search jobs...').fill('paym');
  await expect(names).toHaveText(['payments']);
});
