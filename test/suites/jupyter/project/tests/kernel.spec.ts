import { expect, test } from '@playwright/test';

test('the report adds up', async ({ page }) => {
  await page.goto('/notebooks/report.ipynb');
  await page.locator('#kernel_indicator_icon.kernel_idle_icon').waitFor();
  await expect(page.getByRole('heading', { name: 'Weekly sales' })).toBeVisible();
  await page.locator('.code_cell .CodeMirror').click();
  await page.keyboard.press('Control+Enter');
  await expect(page.locator('.output_stdout')).toHaveText('245');
});
