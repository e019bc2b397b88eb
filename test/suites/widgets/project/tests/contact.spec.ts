import { expect, test } from '@playwright/test';

test('a number abroad keeps its code', async ({ page }) => {
  await page.goto('/contact');
  await page.locator('.selected-flag').click();
  await page.locator('.country[data-country-code=ie]').click();
  await expect(page.locator('.selected-dial-code')).toHaveText('+353');
  const save = page.getByRole('button', { name: 'Save' });
  const status = page.locator('main > [role=status]');
  await page.getByLabel('Phone').fill('85 01');
  await save.click();
  await expect(status).toHaveText('That number is not complete');
  await page.getByLabel('Phone').fill('85 012 3456');
  await save.click();
  await expect(status).toHaveText('We will ring +353850123456');
});
