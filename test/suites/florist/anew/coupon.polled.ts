import { expect, type Page, test } from '@playwright/test';

async function totalOn(page: Page) {
  const text = await page.getByTestId('total').innerText();
  return Number.parseFloat(text.replace('€', ''));
}

async function apply(page: Page, code: string) {
  await page.getByLabel('Coupon').fill(code);
  await page.getByRole('button', { name: 'Apply' }).click();
}

test.beforeEach(async ({ page }) => {
  await page.goto('/shop');
  await page.getByRole('listitem').filter({ hasText: 'Red roses' }).getByRole('button').click();
  await expect(page.getByRole('status')).toBeVisible();
  await page.goto('/cart');
});

test('a coupon takes a tenth off', async ({ page }) => {
  const before = await totalOn(page);
  await apply(page, 'SPRING10');
  await expect.poll(() => totalOn(page)).toBeCloseTo(before * 0.9, 2);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('an unknown coupon is refused', async ({ page }) => {
  await apply(page, 'NOPE');
  await expect(page.getByRole('alert')).toContainText('Unknown coupon');
  await expect(page.getByTestId('total')).toHaveText('€24.50');
});
