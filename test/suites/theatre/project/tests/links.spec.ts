import { expect, test } from '@playwright/test';

test('has no broken link', async ({ page, request }) => {
  await page.goto('/links');
  const links = await page.locator('#links a').evaluateAll((all) => all.map((link) => link.getAttribute('href')));
  expect(links.length).toBeGreaterThan(0);
  for (const link of links) {
    expect((await request.get(link)).status()).toBe(200);
  }
});
