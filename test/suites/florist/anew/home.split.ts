import { expect, test } from '@playwright/test';

test.describe('the shop', () => {
  test.beforeEach(async ({ page }) => {
    const response = await page.goto('/shop');
    expect(response?.status()).toBe(200);
  });

  test('has its title', async ({ page }) => {
    await expect.soft(page).toHaveTitle('Petal & Stem');
    await expect.soft(page.locator('h1')).toHaveText('Flowers');
    await expect.soft(page.getByText('All rights reserved')).toBeVisible();
  });

  test('has its links', async ({ page }) => {
    await expect(page.getByRole('navigation')).toMatchAriaSnapshot(`
      - navigation "Main":
        - /children: equal
        - link "Shop"
        - link "Orders"
        - link "Account":
          - /url: /login
    `);
  });

  test('has its flowers', async ({ page }) => {
    await expect(page.getByRole('listitem')).toHaveCount(4);
    const sunflowers = page.getByRole('listitem').filter({ has: page.getByRole('heading', { name: 'Sunflowers' }) });
    await expect(sunflowers.getByRole('button', { name: 'Sold out' })).not.toBeEnabled();
  });
});
