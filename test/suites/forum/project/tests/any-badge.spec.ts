import { expect, test } from '@playwright/test';

test('any badge shows its price', async ({ page }) => {
  const prices = { Bronze: '2 coins', Silver: '5 coins', Golden: '9 coins', Ruby: '12 coins', Jade: '20 coins' };
  const badges = Object.entries(prices);
  const [badge, price] = badges[Math.floor(Math.random() * badges.length)];
  await page.goto('/badges');
  await page.getByRole('button', { name: badge }).click();
  await expect(page.locator('#price')).toHaveText(price);
});
