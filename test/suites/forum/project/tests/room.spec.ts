import { expect, test } from '@playwright/test';

test('a new room gets a name, and opens under it', async ({ page }) => {
  await page.goto('/rooms');
  await page.getByRole('button', { name: 'New room' }).click();
  const name = await page.locator('output b').innerText();
  await page.getByRole('link', { name }).click();
  await expect(page.getByRole('heading')).toHaveText(`Inside ${name}`);
});
