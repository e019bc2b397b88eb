import { expect, test } from '@playwright/test';

const PRICE = 24.5;
const euros = (amount: number) => `€${amount.toFixed(2)}`;

test('only a known coupon takes a tenth off', async ({ page }) => {
  const [total, alert] = [page.getByTestId('total'), page.getByRole('alert')];
  await page.goto('/shop');
  await page.getByRole('listitem').filter({ hasText: 'Red roses' }).getByText('Add to cart').click();
  await expect(page.getByRole('status')).toContainText('added');
  await page.goto('/cart');

  await page.getByLabel('Coupon').fill('NOPE');
  await page.getByText('Apply').click();
  await expect(alert).toHaveText('Unknown coupon');
  await expect(total).toHaveText(euros(PRICE));

  await page.getByLabel('Coupon').fill('SPRING10');
  await page.getByText('Apply').click();
  await expect(total).toHaveText(euros(PRICE * 0.9));
  await expect(alert).toHaveCount(0);
});
