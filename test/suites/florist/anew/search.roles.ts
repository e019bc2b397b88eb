import { expect, test } from '@playwright/test';

test('flowers are searched for', async ({ page }) => {
  const products = page.getByRole('listitem');
  async function search(words: string) {
    await page.getByPlaceholder('Search flowers').fill(words);
    await page.getByRole('button', { name: 'Search' }).click();
  }
  await page.goto('/shop');
  await expect(products.first()).toBeVisible();

  await search('roses');
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect(products.getByRole('heading')).toHaveText([/roses/, /roses/]);

  await search('cactus');
  await expect(page.getByText('No flowers found', { exact: true })).toBeVisible();
  await expect(products).toHaveCount(0);
});
