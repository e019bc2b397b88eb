import type { Page } from '@playwright/test';

export class Inbox {
  constructor(readonly page: Page) {}

  messages = () => this.page.locator('.email-item');
  searchBox = () => this.page.getByPlaceholder('Search...');
  header = () => this.page.locator('.email-meta');
  body = () => this.page.frameLocator('iframe.panel-html');

  async open(subject: string) {
    await this.messages().filter({ hasText: subject }).click();
  }

  async search(text: string) {
    await this.searchBox().fill(text);
  }
}
