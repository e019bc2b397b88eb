import { expect, test } from '@playwright/test';

test('members are paged and can be searched', async ({ page }) => {
  await page.goto('/members');
  const info = page.locator('.dataTables_info');
  await expect(info).toHaveText('Showing 1 to 10 of 23 entries');
  await page.locator('#members_next').click();
  await expect(page.locator('tbody tr').first()).toContainText('Member K');
  await page.locator('.dataTables_filter input').fill('Osprey');
  await expect(page.locator('tbody td:first-child')).toHaveText(['Member D', 'Member P']);
});
