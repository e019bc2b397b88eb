import { expect, test } from '@playwright/test';

const customer = { name: 'Iris Blom', email: 'iris@example.test' };

test('an order is checked and placed', async ({ page }) => {
  const submit = page.getByRole('button', { name: 'Place order' });
  await page.goto('/checkout');
  await expect(submit).toBeDisabled();
  await page.getByLabel('I accept the terms').check();
  await expect(submit).toBeEnabled();
  await page.getByLabel('Email').fill('iris');
  await submit.click();
  await expect(page.getByRole('alert')).toHaveText(['Name is required', 'Enter a valid email']);

  await page.getByLabel('Full name').fill(customer.name);
  await page.getByLabel('Email').fill(customer.email);
  await page.getByRole('radio', { name: 'Express' }).check();
  await submit.click();
  await expect(page).toHaveURL(/\/thanks(\?.*)?$/);
  await expect(page.getByRole('heading', { name: `Thank you, ${customer.name}` })).toBeVisible();
  await expect(page.getByText(/^Order B-\d+$/)).toBeVisible();
  await expect(page.getByText('Delivery:')).toHaveText('Delivery: Express');
});
