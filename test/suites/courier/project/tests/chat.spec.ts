import { expect, test } from '@playwright/test';

test('a message reaches a driver', async ({ page, browser }) => {
  const text = `Bay ${Date.now()} is free`;
  const driver = await browser.newPage();
  await driver.goto('/chat');
  await expect(driver.getByRole('heading')).toHaveText('Drivers');
  await page.goto('/chat');
  await page.getByLabel('Message').fill(text);
  await page.getByRole('button', { name: 'Send' }).click();
  await expect(driver.locator('.line').last()).toHaveText(text);
  await driver.close();
});
