import { expect, test } from './support/test';

test('the action marks only the chosen product as sold out', async ({ page, product }) => {
  const stockOf = (name: string) => page.getByRole('row', { name }).locator('.field-in_stock img');
  await page.goto('/admin/shop/product/');
  await page.getByRole('row', { name: product.name }).getByRole('checkbox').check();
  await page.getByLabel('Action:').selectOption({ label: 'Mark sold out' });
  await page.getByRole('button', { name: 'Go', exact: true }).click();

  await expect(page.getByText('1 marked as sold out.')).toBeVisible();
  await expect(stockOf(product.name)).toHaveAttribute('alt', 'False');
  await expect(stockOf('Strainer')).toHaveAttribute('alt', 'True');
});
