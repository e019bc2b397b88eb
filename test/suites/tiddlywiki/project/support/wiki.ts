import type { Page } from '@playwright/test';

export class Wiki {
  constructor(readonly page: Page) {}

  async open() {
    await this.page.goto('/');
  }

  card(title: string) {
    return this.page.locator('.tc-tiddler-view-frame', { has: this.page.getByRole('heading', { name: title }) });
  }

  async search(words: string) {
    await this.page.getByRole('searchbox').fill(words);
    return this.page.locator('.tc-search-results').getByRole('link');
  }

  async sidebar(name: string) {
    await this.page.getByRole('button', { name, exact: true }).click();
    return this.page.locator('.tc-sidebar-lists .tc-tab-content').first();
  }

  async create(title: string, text: string) {
    await this.page.getByRole('button', { name: 'new tiddler' }).click();
    const editor = this.page.locator('.tc-tiddler-edit-frame');
    await editor.locator('input.tc-titlebar').fill(title);
    await editor.frameLocator('iframe').locator('textarea').fill(text);
    await editor.getByRole('button', { name: 'ok', exact: true }).click();
  }
}
