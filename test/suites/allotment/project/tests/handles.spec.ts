import { expect, test } from '@playwright/test';

test('the free plots are listed', async ({ page }) => {
  await page.goto('/plots');
  await page.getByTestId('open').click();
  await page.waitForSelector('main');
  const heading = await page.$('h1');
  expect(await heading?.textContent()).toBe('Free plots');
  const plots = await page.$$('.plot');
  expect(plots.length).toBe(3);
  expect(await page.$eval('#rules', (link) => link.getAttribute('href'))).toBe('/rules');
});
