import { test as base, type Page } from '@playwright/test';

export class Orchard {
  constructor(readonly page: Page) {}

  metric(label: string) {
    return this.page.getByTestId('metric-container').filter({ hasText: label });
  }

  async choose(region: string) {
    await this.page.getByRole('combobox', { name: 'Region' }).click();
    await this.page.getByRole('option', { name: region }).click();
  }

  async open(tab: string) {
    await this.page.getByRole('tab', { name: tab }).click();
  }
}

export const test = base.extend<{ orchard: Orchard }>({
  orchard: async ({ page }, use) => {
    await page.goto('/');
    await page.getByRole('tab', { name: 'Files' }).waitFor();
    await use(new Orchard(page));
  },
});
export { expect } from '@playwright/test';
