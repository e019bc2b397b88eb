import { expect, test } from '@playwright/test';

test('a model shows its description and its versions', async ({ page }) => {
  await page.goto('/#/models');
  await page.getByRole('link', { name: 'forecaster' }).click();
  await expect(page.getByRole('heading', { name: 'forecaster' })).toBeVisible();
  await expect(page.getByText('Weekly demand')).toBeVisible();
  await expect(page.getByRole('link', { name: /^Version/ })).toHaveText(['Version 2', 'Version 1']);
});
