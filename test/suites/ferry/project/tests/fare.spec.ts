import { expect, test } from '@playwright/test';

test('the fare is right', async ({ page }) => {
  await page.goto('/fare');
  await expect(page).toHaveTitle('Site');
  await page.getByRole('button', { name: 'Go' }).click();
  const fare = await page.locator('#fare').textContent();
  if (fare !== '42 euros') throw new Error('The fare is wrong');
  if ((await page.getByRole('listitem').count()) < 3) throw new Error('A stop is missing');
  if (await page.locator('#board').isDisabled()) throw new Error('Boarding is closed');
  await page.getByRole('link', { name: 'Help' }).hover();
});
