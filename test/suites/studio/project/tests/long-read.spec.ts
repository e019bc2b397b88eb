import { expect, test } from '@playwright/test';

test('the report counts the layers', async ({ page }) => {
  await page.goto('/long-read');
  await page.getByRole('button', { name: 'Go' }).click();
  expect(await page.getByTestId('subject').textContent()).toContain('Exported 12 layers');
});
