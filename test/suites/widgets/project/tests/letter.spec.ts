import { expect, test } from '@playwright/test';

test('a letter keeps its link', async ({ page }) => {
  await page.goto('/letter');
  await page.frameLocator('#letter_ifr').locator('body').click();
  await page.keyboard.type('See ');
  await page.getByRole('button', { name: 'Insert/edit link' }).click();
  await page.getByRole('textbox', { name: 'Text to display' }).fill('the rules');
  await page.getByRole('textbox', { name: 'Url' }).fill('/rules');
  await page.locator('.mce-primary button').click();
  await page.getByRole('button', { name: 'Send' }).click();
  await expect(page.locator('article')).toHaveText('See the rules');
  await expect(page.locator('article a')).toHaveAttribute('href', '/rules');
});
