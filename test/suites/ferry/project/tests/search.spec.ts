import { expect, test } from '@playwright/test';

test('a crossing is found', async ({ page }) => {
  await page.goto('/search');
  await page.waitForLoadState('networkidle');
  await page.waitForSelector('#go');
  const answered = page.waitForResponse('**/api/crossings');
  await Promise.all([page.waitForNavigation(), page.getByRole('button', { name: 'Go' }).click()]);
  await answered;
  await page.waitForSelector('main a');
  console.log(await page.locator('main').innerText());
  await expect(page.getByRole('link')).toHaveText('Oban');
});
