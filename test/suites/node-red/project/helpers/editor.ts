import type { Locator, Page } from '@playwright/test';

export class Editor {
  readonly nodes: Locator;
  readonly notifications: Locator;
  readonly debugMessages: Locator;

  constructor(readonly page: Page) {
    this.nodes = page.locator('#chart .nodegroup');
    this.notifications = page.locator('#notifications');
    this.debugMessages = page.locator('.debug-message-payload');
  }

  async openFlow(name: string) {
    await this.page.getByRole('link', { name }).click();
  }

  async showDebugSidebar() {
    await this.page.locator('#red-ui-tab-debug-link-button').click();
  }

  async inject(name: string) {
    await this.nodes.filter({ hasText: name }).locator('.node_button_button').click();
  }
}
