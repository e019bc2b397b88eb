import { expect, test } from '@playwright/test';

test('shows the balance', async ({ page }) => {
  await page.goto('/balance');
  await expect(page.getByTestId('head')).toHaveText('Gym');
  const euros = Number((await page.locator('b').innerText()).replace('€', ''));
  expect(euros).toBe(12.5);
});
