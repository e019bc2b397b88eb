import { expect, type Page } from '@playwright/test';

export class GuestsPage {
  constructor(readonly page: Page) {}

  get rows() {
    return this.page.locator('tr.mat-row');
  }

  get names() {
    return this.page.locator('td.mat-column-name');
  }

  async open() {
    await this.page.goto('/guests');
    await expect(this.rows.first()).toBeVisible();
  }

  async askToEnd(name: string) {
    await this.rows.filter({ hasText: name }).locator('.mat-icon-button').click();
    await this.page.locator('.mat-menu-item', { hasText: 'End stay' }).click();
  }
}
