import { expect, test } from './operator';

test('an invoice is dispatched, and can be stopped', async ({ page }) => {
  const customer = `monitor-${Date.now()}`;
  await page.goto('/ui/jobs/invoice/dispatch');
  await page.getByLabel('Customer').fill(customer);
  await page.getByRole('button', { name: 'Dispatch' }).click();
  await expect(page).toHaveURL(/invoice%2Fdispatch-/);
  await expect(page.getByRole('row', { name: 'customer' })).toContainText(customer);

  await page.getByRole('button', { name: 'Stop Job' }).click();
  await page.getByRole('button', { name: 'Yes, Stop Job' }).click();
  await expect(page.locator('h1 .tag')).toHaveText('dead');
});
