import { expect, test } from '@playwright/test';

test('a guest stays three nights at most', async ({ page }) => {
  const name = `Guest ${Date.now()}`;
  await page.goto('/guest');
  const send = page.getByRole('button', { name: 'Sign in' });
  await send.click();
  await expect(page.getByText('Who is it?')).toBeVisible();
  await page.getByRole('textbox').fill(name);
  await page.locator('.el-icon-plus').click();
  await expect(page.locator('.el-input-number__increase')).toHaveClass(/is-disabled/);
  await send.click();
  await expect(page.locator('.el-notification__content')).toHaveText(`${name} stays 3 nights`);
  await expect(send).toBeEnabled();
});
