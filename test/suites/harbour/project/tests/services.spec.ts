import { expect, test } from '@playwright/test';

test('two services are ordered for a day', async ({ page }) => {
  await page.goto('/services');
  await page.getByLabel('Services').selectOption(['water', 'fuel']);
  await page.getByLabel('Day').fill('2031-03-04');
  await page.getByRole('button', { name: 'Order' }).click();
  await expect(page.getByRole('status')).toHaveText('water and fuel on 2031-03-04');
});
