import { expect, test } from '@playwright/test';

test('the tab says that it is saved', async ({ page }) => {
  await page.goto('/title');
  await page.getByRole('button', { name: 'Go' }).click();
  expect(await page.title()).toBe('Harbour (saved)');
});
