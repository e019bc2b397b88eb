import { expect, test } from '@playwright/test';

test('has a button that is easy to find', async ({ page }) => {
  await page.goto('/banner');
  await expect(page.getByTestId('head')).toHaveText('Gym');
  const button = page.getByRole('button');
  await expect(button).toHaveCSS('color', 'rgb(0, 90, 0)');
  const box = await button.boundingBox();
  expect(box!.height >= 44).toBe(true);
  await expect(page.locator('meta[name=robots]')).toHaveAttribute('content', 'index, follow');
});
