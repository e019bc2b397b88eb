import { expect, type Page, test } from '@playwright/test';

test.describe.configure({ mode: 'serial' });

let page: Page;
test.beforeAll(async ({ browser }) => {
  page = await browser.newPage();
});
test.afterAll(() => page.close());

test('the ship is named', async () => {
  await page.goto('/wizard');
  await page.getByLabel('Ship').fill('Corvo');
  await page.getByRole('button', { name: 'Next' }).click();
  await expect(page.locator('.ship')).toHaveText('Corvo');
});

test('and announced', async () => {
  await page.getByRole('button', { name: 'Announce' }).click();
  await expect(page.getByRole('status')).toHaveText('Announced');
});
