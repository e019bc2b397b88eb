import { expect, test } from '@playwright/test';

const FLOWER = { name: 'Tulip mix', price: 12 };

test('a cart is filled, changed and emptied', async ({ page }) => {
  const line = page.locator('tbody').getByRole('row');

  await test.step('add', async () => {
    await page.goto('/shop');
    await page
      .getByRole('listitem')
      .filter({ hasText: FLOWER.name })
      .getByRole('button', { name: 'Add to cart' })
      .click();
    await expect(page.getByRole('status')).toHaveText(`${FLOWER.name} added to your cart`);
    await expect(page.getByTestId('cart-count')).toHaveText('1');
  });

  await test.step('change', async () => {
    await page.getByRole('link', { name: /^Cart/ }).click();
    await expect(page).toHaveURL('/cart');
    await expect(line).toHaveCount(1);
    await expect(line.getByRole('cell').first()).toHaveText(FLOWER.name);
    const quantity = page.getByRole('spinbutton', { name: `Quantity of ${FLOWER.name}` });
    await quantity.fill('3');
    await quantity.press('Tab');
    const total = `€${(FLOWER.price * 3).toFixed(2)}`;
    await expect(line.getByRole('cell').nth(2)).toHaveText(total);
    await expect(page.getByTestId('total')).toHaveText(total);
  });

  await test.step('empty', async () => {
    await page.getByRole('button', { name: `Remove ${FLOWER.name}` }).click();
    await expect(page.getByText('Your cart is empty')).toBeVisible();
    await expect(line).toHaveCount(0);
  });
});
