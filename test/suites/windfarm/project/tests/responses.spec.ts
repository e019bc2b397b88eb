import { expect, test } from '@playwright/test';

test('no request of the page fails', async ({ page }) => {
  const failed = [];
  page.on('response', (response) => {
    if (response.status() >= 400) failed.push(response.url());
  });
  await page.goto('/live');
  await expect(page.getByTestId('farm')).toHaveText('High Moor');
  await expect(page.getByRole('status')).toHaveText('Ready');
  expect(failed).toEqual([]);
});
