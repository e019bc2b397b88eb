import { expect, test } from '@playwright/test';

test('a queue is made, takes a message, and is deleted', async ({ page }) => {
  const name = `probe-${Date.now()}`;
  const open = (section: string) => page.getByRole('heading', { name: section }).click();
  await page.goto('/#/queues');
  await open('Add a new queue');
  await page.locator('form[method=put] [name=name]').fill(name);
  await page.getByRole('button', { name: 'Add queue' }).click();
  await page.getByRole('link', { name }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(`Queue ${name}`);

  await open('Publish message');
  await page.locator('[name=payload]').fill('ping');
  await page.getByRole('button', { name: 'Publish message' }).click();
  await expect(page.locator('.form-popup-info')).toContainText('Message published.');
  await page.getByText('Close', { exact: true }).click();

  await open('Delete');
  page.once('dialog', (dialog) => dialog.accept());
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByRole('link', { name: 'invoices' })).toBeVisible();
  await expect(page.getByRole('link', { name })).toHaveCount(0);
});
