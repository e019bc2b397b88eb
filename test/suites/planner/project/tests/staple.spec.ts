import { expect, test } from '@playwright/test';

test('what is at home stays off the list', async ({ page }) => {
  await page.goto('/shopping');
  await page.getByLabel('At home').fill('twine');
  await page.getByLabel('Needed').fill('canes, twine');
  await page.getByTestId('open').click();
  await expect(page.getByText('canes')).toBeVisible();
  await expect(page.getByRole('listitem').filter({ hasText: 'twine' })).toHaveCount(0);
});
