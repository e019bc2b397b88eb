import { expect, test } from './support/test';

test('a new price is kept and logged, and a negative one is refused', async ({ page, product }) => {
  const price = page.getByLabel('Price:');
  const save = page.getByRole('button', { name: 'Save and continue editing' });
  await page.goto(product.path);
  await price.fill('-1');
  await save.click();
  await expect(page.locator('.errorlist')).toHaveText('Ensure this value is greater than or equal to 0.');

  await price.fill('14.75');
  await save.click();
  await expect(page.locator('.messagelist')).toContainText('was changed successfully');
  await expect(price).toHaveValue('14.75');

  await page.getByRole('link', { name: 'History' }).click();
  await expect(page.locator('#change-history')).toContainText('Changed Price.');
});
