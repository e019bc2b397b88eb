import { expect, test } from '@playwright/test';

test('the stall says who keeps it', async ({ page }) => {
  await page.goto('/stall');
  await page.getByTestId('open').click();
  const keeper = await page.locator('#keeper').textContent();
  expect(keeper?.trim()).toBe('Kept by Ines');
  expect(Number(await page.locator('#basket').textContent())).toBe(3);
  expect(await page.locator('#total').innerText()).not.toContain('NaN');
  expect(await page.locator('#offer').textContent()).toBeTruthy();
});
