import { expect, test } from '@playwright/test';

test('an order is paid', async ({ page }) => {
  const name = `n${Date.now()}`;
  await page.goto('/pay');
  await page.getByLabel('Name').fill(name);
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page).toHaveURL(`/orders/${name}/paid`);
});
