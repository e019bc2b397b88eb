import { expect, type Page } from '@playwright/test';

export class CartPage {
  constructor(readonly page: Page) {}

  get total() {
    return this.page.getByTestId('total');
  }

  async buy(cups: number) {
    await this.page.getByLabel('Cups', { exact: true }).fill(String(cups));
    await this.page.locator('button.buy').click();
  }

  async expectConfirmed() {
    await expect(this.page.getByRole('status')).toHaveText('Order confirmed');
  }
}
