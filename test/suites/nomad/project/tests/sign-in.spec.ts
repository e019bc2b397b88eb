import { expect, test } from '@playwright/test';

test('an operator signs in and sees the jobs', async ({ page }) => {
  await page.goto('/ui/settings/tokens');
  await page.getByPlaceholder('XXXXXXXX-XXXX').fill(process.env.NOMAD_TOKEN!);
  await page.getByRole('button', { name: 'Set Token' }).click();
  await expect(page.getByText('Token Authenticated!')).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Token: ' })).toHaveText('Token: Bootstrap Token');

  await page.getByRole('link', { name: 'Jobs', exact: true }).click();
  await expect(page.getByRole('link', { name: 'payments' })).toBeVisible();
});
