import { expect, test } from '@playwright/test';
import { OrderPage } from '../lib/order-page';

test('an order is placed', async ({ page }) => {
  const form = new OrderPage(page);
  await form.order('Robin');
  await expect(page.getByRole('heading')).toHaveText('Thank you');
  await expect(page.locator('#buyer')).toHaveText('Robin');
});
