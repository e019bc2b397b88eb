import { expect, test } from '@playwright/test';

test('the second page holds other tasks', async ({ page }) => {
  await page.goto('/archive');
  await page.getByTestId('open').click();
  const first = page.getByRole('listitem').first();
  const before = await first.innerText();
  await page.getByRole('button', { name: 'Next' }).click();
  await expect(page.getByText('Page 2')).toBeVisible();
  expect(await first.innerText()).not.toBe(before);
});
