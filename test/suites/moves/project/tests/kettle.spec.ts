import { expect, test } from '@playwright/test';

test('the kettle boils and pours', async ({ page }) => {
  await page.goto('/kettle');
  await page.getByRole('button', { name: 'Boil' }).click();
  const response = await page.waitForResponse('**/api/boil');
  expect(response.status()).toBe(200);
  await page.waitForTimeout(300);
  expect(await page.getByRole('status').textContent()).toBe('Boiled at 100');
  page.getByRole('button', { name: 'Pour' }).click();
  await expect(page.getByTestId('cup')).toHaveText('Full');
});
