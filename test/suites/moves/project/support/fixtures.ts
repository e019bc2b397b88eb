import { test as base, expect } from '@playwright/test';
import { CartPage } from './cart-page';

export const test = base.extend<{ cart: CartPage }>({
  cart: async ({ page }, use) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await use(new CartPage(page));
    expect(errors).toEqual([]);
  },
});

export { expect };
