import { expect, test } from '@playwright/test';

test.beforeEach(async ({ page }) => {
  await page.goto('/checkout');
  await expect(page.locator('.ui-submit')).toBeDisabled();
  await page.getByRole('checkbox').check();
});

test('an order is checked', async ({ page }) => {
  await page.locator('#email').fill('iris');
  await page.locator('.ui-submit').click();
  for (const [index, message] of ['Name is required', 'Enter a valid email'].entries()) {
    await expect(page.locator('.ui-error').nth(index)).toHaveText(message);
  }
});

test('an order is placed', async ({ page }) => {
  for (const [id, value] of Object.entries({ name: 'Iris Blom', email: 'iris@example.test' })) {
    await page.locator(`#${id}`).fill(value);
  }
  await page.getByText('Express').click();
  await page.locator('.ui-submit').click();
  await page.waitForURL((url) => url.pathname === '/thanks');
  await expect(page.locator('h1')).toHaveText('Thank you, Iris Blom');
  await expect(page.locator('.ui-number')).toHaveText(/^Order B-\d+$/);
  await expect(page.locator('.ui-delivery')).toHaveText('Delivery: Express');
});
