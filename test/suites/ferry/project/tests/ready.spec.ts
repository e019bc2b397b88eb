import { expect, test } from '@playwright/test';

test('the page gets ready', async ({ page }) => {
  await page.goto('/ready');
  await expect(page).toHaveTitle('Site');
  await page.getByRole('button', { name: 'Go' }).click();
  await page.waitForFunction(() => document.body.dataset.state === 'ready');
});
