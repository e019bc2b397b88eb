import { expect, test } from '@playwright/test';

const SEARCHES = [
  { words: 'roses', names: ['Red roses', 'White roses'] },
  { words: 'cactus', names: [] },
];

for (const { words, names } of SEARCHES) {
  test(`a search for ${words} finds ${names.length}`, async ({ page }) => {
    await page.goto('/shop');
    await expect(page.locator('.ui-product').first()).toBeVisible();
    await page.getByRole('searchbox').fill(words);
    await page.getByRole('button', { name: 'Search', exact: true }).click();
    await expect(page.getByLabel('Loading')).not.toBeVisible();
    await expect(page.locator('.ui-product h2')).toHaveText(names);
    await expect(page.locator('.ui-product')).toHaveCount(names.length);
    if (names.length === 0) await expect(page.locator('.ui-empty')).toHaveText('No flowers found');
  });
}
