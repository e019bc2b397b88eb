import { expect, test } from '@playwright/test';

test('a refusal is kept and obeyed', async ({ page }) => {
  const visits: string[] = [];
  page.on('request', (request) => request.url().includes('/api/visits') && visits.push(request.url()));
  await page.goto('/consent');
  await page.locator('#c-s-bn').click();
  await expect(page.locator('#cm')).toBeHidden();
  const [cookie] = await page.context().cookies();
  expect(JSON.parse(cookie.value).level).toEqual(['necessary']);
  expect(cookie.expires - Date.now() / 1000).toBeGreaterThan(180 * 86400);
  expect(visits).toEqual([]);
});
