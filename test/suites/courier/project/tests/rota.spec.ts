import { expect, test } from '@playwright/test';

test('the rota opens with no network', async ({ page, context }) => {
  await page.goto('/rota');
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.reload();
  await expect(page.getByRole('heading')).toHaveText('Rota');
  await context.setOffline(true);
  await page.reload();
  await expect(page.getByTestId('day')).toHaveText(['Monday: north', 'Tuesday: south']);
});
