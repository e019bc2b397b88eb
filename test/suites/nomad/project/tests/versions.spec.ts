import { expect, test } from './operator';

test('the history shows what the last release changed', async ({ page }) => {
  await page.goto('/ui/jobs/storefront');
  await page.getByRole('link', { name: 'Versions' }).click();
  await page.getByRole('button', { name: '2 Changes', exact: true }).click();
  await expect(page.locator('.diff-section-change')).toHaveText(['"50" => "70"', '"2" => "3"']);
  await expect(page.getByRole('button', { name: 'Revert Version' })).toBeEnabled();
});
