import type { Page } from '@playwright/test';

export class OrderPage {
  constructor(private readonly page: Page) {}

  async order(name: string) {
    await this.page.goto('/order');
    await this.page.getByLabel('Name').fill(name);
    await this.page.getByRole('button', { name: 'Place order' }).click();
  }
}
