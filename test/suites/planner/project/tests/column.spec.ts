import { expect, test } from '@playwright/test';

test('a finished card stands under Done', async ({ page }) => {
  await page.goto('/board');
  await expect(page.locator('[data-column="Doing"]').getByText('Mend the gate')).toBeVisible();
  await page.getByTestId('open').click();
  await expect(page.locator('[data-column="Done"]').getByText('Paint the shed')).toBeVisible();
  await expect(page.locator('header').getByRole('link', { name: 'Help' })).toBeVisible();
});
