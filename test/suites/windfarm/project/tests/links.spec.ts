import { expect, test } from '@playwright/test';

test('no link is broken', async ({ page, request }) => {
  await page.goto('/about');
  await expect(page.getByTestId('farm')).toHaveText('High Moor');
  const links = await page.locator('nav a').evaluateAll((all) => all.map((link) => link.getAttribute('href')));
  for (const link of links) {
    const response = await request.get(link);
    expect(response.status(), link).toBeLessThan(400);
  }
});
