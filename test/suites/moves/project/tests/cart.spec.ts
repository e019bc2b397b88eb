import { expect, test } from '@support/fixtures';

test('three teas are bought', async ({ page, cart }) => {
  await page.goto('/');
  await cart.buy(3);
  await cart.expectConfirmed();
  await expect(cart.total).toHaveText('$7.50');
  await expect(page.getByTestId('warning')).not.toBeVisible();
  await expect(page.getByTestId('pickup-code')).toBeVisible();
  await expect(page.locator('#stock p')).toHaveText(['In stock', 'In stock']);
  await expect(page.getByRole('list')).toMatchAriaSnapshot({ name: 'receipt.aria.yml' });
});
