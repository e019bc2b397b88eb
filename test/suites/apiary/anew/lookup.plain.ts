import { expect, test } from '@playwright/test';

test('only a name finds a hive', async ({ page }) => {
  const find = async (text: string) => {
    await page.getByLabel('Hive').fill(text);
    await page.getByLabel('Hive').press('Enter');
  };
  await page.goto('/lookup');
  await find('Thistle');
  await expect(page.locator('.ui-note')).toHaveText('No such hive');
  await find('Clover');
  await expect(page.locator('.ui-note')).toHaveText('Row 1');
  await find('1');
  await expect(page.locator('.ui-note')).toHaveText('No such hive');
});
