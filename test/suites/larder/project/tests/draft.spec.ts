import { expect, test } from '@playwright/test';

test('a draft is not stored', async ({ page }) => {
  await page.goto('/');
  await page.getByTestId('add').click();
  await page.getByLabel('Name').fill('Quinoa');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  const jars = await page.evaluate(() => JSON.parse(localStorage.getItem('jars') || '[]'));
  expect(jars.some((each) => each.name === 'Quinoa')).toBe(false);
  expect(jars.some((each) => each.name === 'Rice')).toBe(true);
});
