import { expect, test } from '@playwright/test';

test('the guide goes on', async ({ page }) => {
  await page.goto('/guide');
  await page.getByTestId('open').click();
  await page.getByRole('button', { name: 'Next' }).click();
  await expect(page.getByText('Step 2 of 3')).toBeVisible();
  await page.getByRole('button', { name: 'Next' }).click();
  await expect(page.getByText('Step 3 of 3')).toBeVisible();
});

test('the guide goes back', async ({ page }) => {
  await page.goto('/guide');
  await page.getByRole('button', { name: 'Open' }).click();
  await expect(page.getByText('Step 1 of 3')).toBeVisible();
  await page.getByRole('button', { name: 'Back' }).click();
  await expect(page.getByText('Step 0 of 3')).toBeVisible();
});

test('the lists are there', async ({ page }) => {
  await page.goto('/tasks');
  const tasks = await page.locator('li').count();
  expect(tasks).toBe(2);
  await page.goto('/board');
  await expect(page.getByRole('heading', { name: 'Todo' })).toBeVisible();
  await expect(page.locator('main .card').first()).toHaveText('Paint the shed');
});
