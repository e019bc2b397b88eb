import { expect, test } from '@playwright/test';

test('an experiment lists its runs', async ({ page }) => {
  await page.goto('/#/experiments/1');
  await expect(page.getByText('Showing 3 matching runs')).toBeVisible();
  for (const name of ['baseline', 'deeper', 'deepest']) {
    await expect(page.getByRole('grid').getByText(name, { exact: true })).toBeVisible();
  }
});
