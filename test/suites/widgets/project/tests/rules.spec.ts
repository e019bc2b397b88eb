import { expect, test } from '@playwright/test';

test('a rule that was opened stays open', async ({ page }) => {
  await page.goto('/rules');
  const speed = page.getByText('Keep to 4 knots');
  await expect(speed).toBeHidden();
  await page.getByRole('button', { name: 'Mooring', exact: true }).click();
  await expect(speed).toBeVisible();
  await page.reload();
  await expect(speed).toBeVisible();
  await page.getByRole('button', { name: 'Open all' }).click();
  await expect(page.getByText('Starboard')).toBeVisible();
});
