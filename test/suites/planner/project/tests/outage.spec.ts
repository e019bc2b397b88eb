import { expect, test } from '@playwright/test';

test('a failing feed is reported', async ({ page }) => {
  await page.goto('/feed');
  await page.route('**/api/feed', (route) => route.fulfill({ status: 503, body: '{}' }));
  await page.getByTestId('open').click();
  await expect(page.getByRole('status')).toHaveText('Could not load');
});
