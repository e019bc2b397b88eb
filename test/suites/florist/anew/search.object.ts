import { expect, type Page, test } from '@playwright/test';

class ShopPage {
  constructor(private readonly page: Page) {}
  products = () => this.page.locator('.ui-product');
  names = () => this.page.locator('.ui-product-name');

  async open() {
    await this.page.goto('/shop');
    await this.products().first().waitFor();
  }

  async search(words: string) {
    await this.page.getByRole('searchbox').fill(words);
    await Promise.all([
      this.page.waitForResponse((response) => response.url().includes(`q=${words}`) && response.ok()),
      this.page.getByRole('button', { name: 'Search' }).click(),
    ]);
    await this.page.locator('.ui-spinner').waitFor({ state: 'hidden' });
  }
}

test('a search finds flowers', async ({ page }) => {
  const shop = new ShopPage(page);
  await shop.open();
  await shop.search('roses');
  await expect(shop.names()).toHaveCount(2);
  const names = await shop.names().allTextContents();
  expect(names.every((name) => name.includes('roses'))).toBe(true);

  await shop.search('cactus');
  await expect(page.locator('.ui-empty')).toHaveText('No flowers found');
  expect(await shop.products().count()).toBe(0);
});
