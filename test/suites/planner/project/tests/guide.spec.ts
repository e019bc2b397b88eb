import { expect, test } from '@playwright/test';

test('the guide goes forth and back', async ({ page }) => {
  await page.goto('/guide');
  const heading = page.getByRole('heading');
  await page.getByTestId('open').click();
  await expect(heading).toHaveText('Step 1 of 3');
  await page.getByRole('button', { name: 'Next' }).click();
  await page.getByRole('button', { name: 'Next' }).click();
  await page.getByRole('button', { name: 'Back' }).click();
  await expect(heading).toHaveText('Step 2 of 3');
});
