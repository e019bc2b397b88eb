import { expect, test } from '@playwright/test';

test('a notice shows the call', async ({ page }) => {
  await page.goto('/notice');
  await page.getByLabel('Name').fill('Captain Berg');
  await page.getByRole('button', { name: 'Show' }).click();
  await expect(page.locator('h1')).toHaveText('Notice sent to Captain Berg');
  await expect(page.locator('ul li')).toHaveCount(3);
  expect(await page.locator('ol li').allTextContents()).toHaveLength(2);
  await expect(page.locator('#berth')).toHaveValue('N4');
  expect(await page.locator('#agent').inputValue()).toBe('Vega');
  await expect(page.locator('#pilot')).toBeChecked();
  expect(await page.locator('#tug').isChecked()).toBe(true);
  await expect(page.locator('#depart')).toBeEnabled();
  await expect(page.locator('#chart')).toHaveAttribute('href', '/charts/north');
  expect(await page.locator('#flag').getAttribute('alt')).toBe('Dutch');
  await expect(page.locator('#state')).toHaveClass('cleared');
  await expect(page.locator('#signal')).toHaveCSS('color', 'rgb(0, 128, 0)');
  await expect(page.locator('#warning')).toBeHidden();
  expect(Number((await page.locator('#fee').innerText()).replace(/\D/g, ''))).toBe(120);
  await expect(page).toHaveTitle('Notice');
});
