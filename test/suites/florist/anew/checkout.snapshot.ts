import { expect, test } from '@playwright/test';

test('an order is checked and placed', async ({ page }) => {
  await page.goto('/checkout');
  await expect(page.getByRole('button', { name: 'Place order', disabled: true })).toBeVisible();
  await page.getByRole('checkbox', { name: 'terms' }).check();
  await page.getByLabel('Email').fill('iris');
  await page.getByRole('button', { name: 'Place order' }).click();
  await expect(page.getByRole('alert').first()).toHaveText('Name is required');
  await expect(page.getByRole('alert').nth(1)).toHaveText('Enter a valid email');

  await page.getByLabel('Full name').fill('Iris Blom');
  await page.getByLabel('Email').fill('iris@example.test');
  await page.getByLabel('Express').click();
  await page.getByRole('button', { name: 'Place order' }).click();
  await page.waitForURL(/\/thanks/);
  await expect(page.getByRole('main')).toMatchAriaSnapshot(`
    - heading "Thank you, Iris Blom" [level=1]
    - paragraph: /^Order B-\\d+$/
    - paragraph: "Delivery: Express"
  `);
});
