import { expect, test } from '@playwright/test';

test('the largest plot comes first', async ({ page }) => {
  await page.goto('/plots');
  await page.getByTestId('open').click();
  const texts = await page.$$eval('.plot', (plots) => plots.map((plot) => plot.textContent ?? ''));
  const sizes = texts.map((text) => Number(text.split(' ')[1]));
  expect(sizes[0] > sizes[1]).toBe(true);
  expect(texts.includes('Beech 95')).toBe(true);
  expect(texts.length === 3).toBe(true);
});
