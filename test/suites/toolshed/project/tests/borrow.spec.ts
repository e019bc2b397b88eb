import { expect, test } from '@playwright/test';

test('a drill can be borrowed', async ({ page }) => {
  const job = `Shelves ${Date.now()}`;
  await page.goto('/tools');
  await page.getByRole('link', { name: 'Hammer drill' }).click();
  await page.getByLabel('Days').fill('3');
  await page.getByLabel('Job').fill(job);
  await page.getByRole('button', { name: 'Borrow' }).click();
  await expect(page).toHaveURL(/\/loans\/[\w-]+$/);
  await expect(page.getByTestId('total')).toHaveText('£13.50');
  await page.getByRole('link', { name: 'Loans' }).click();
  await expect(page.getByRole('row', { name: job })).toContainText('Hammer drill');
});
