import { test as base, expect, type Locator, type Page } from '@playwright/test';

class Cart {
  readonly lines: Locator;
  readonly total: Locator;

  constructor(readonly page: Page) {
    this.lines = page.locator('tr.ui-line');
    this.total = page.locator('dt:text-is("Total") + dd');
  }

  async add(name: string) {
    await this.page.goto('/shop');
    await this.page
      .locator('li')
      .filter({ has: this.page.getByRole('heading', { name }) })
      .getByRole('button')
      .click();
    expect(await this.page.locator('.ui-toast').innerText()).toBe(`${name} added to your cart`);
  }

  async expectLines(lines: { name: string; price: string }[]) {
    await expect(this.lines).toHaveCount(lines.length);
    for (const [i, { name, price }] of lines.entries()) {
      await expect(this.lines.nth(i).locator('td').nth(0)).toHaveText(name);
      await expect(this.lines.nth(i).locator('td').nth(2)).toHaveText(price);
    }
  }
}

const test = base.extend<{ cart: Cart }>({ cart: ({ page }, use) => use(new Cart(page)) });

test('a cart is filled, changed and emptied', async ({ page, cart }) => {
  await cart.add('Tulip mix');
  await expect(page.locator('#count')).toHaveText('1');
  await page.locator('a[href="/cart"]').click();
  await cart.expectLines([{ name: 'Tulip mix', price: '€12.00' }]);

  await cart.lines.getByRole('spinbutton').fill('3');
  await cart.lines.getByRole('spinbutton').press('Tab');
  await cart.expectLines([{ name: 'Tulip mix', price: '€36.00' }]);
  await expect(cart.total).toHaveText('€36.00');

  await cart.lines.getByRole('button').click();
  await cart.expectLines([]);
  await expect(page.locator('.ui-empty')).toBeVisible();
});
