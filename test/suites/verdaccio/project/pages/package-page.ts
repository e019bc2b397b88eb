import type { Page } from '@playwright/test';

export class PackagePage {
  constructor(private readonly page: Page) {}

  async open(name: string) {
    await this.page.goto('/');
    await this.page.getByRole('link', { name, exact: true }).click();
  }

  async showTab(name: 'Dependencies' | 'Versions') {
    await this.page.getByRole('tab', { name }).click();
  }

  get readmeTitle() {
    return this.page.getByRole('heading', { level: 1 });
  }

  dependency(name: string, range: string) {
    return this.page.getByRole('button', { name: `${name}@${range}` });
  }

  get history() {
    return this.page.getByRole('list').filter({ has: this.page.getByRole('link', { name: /^\d+\.\d+\.\d+$/ }) });
  }
}
