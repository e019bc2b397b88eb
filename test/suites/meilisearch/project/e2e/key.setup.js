import { expect, test as setup } from '@playwright/test';

setup('enter the API key', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('dialog').getByRole('textbox').fill(process.env.MEILI_KEY);
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByRole('button', { name: 'books 7' })).toBeVisible();
  await page.context().storageState({ path: '.auth/key.json' });
});
