import { expect, test } from '@playwright/test';

test('a boat can be entered', async ({ page }) => {
  await page.clock.setFixedTime(new Date('2030-06-03T12:00:00Z'));
  await page.goto('/entry');
  const enter = page.getByRole('button', { name: 'Enter' });
  await expect(enter).toBeDisabled();
  await page.getByRole('combobox').click();
  await page.getByRole('option', { name: 'Medium' }).click();
  await page.getByPlaceholder('Day').click();
  await page.locator('.ant-calendar-cell[title="June 15, 2030"]').click();
  await page.getByRole('switch').click();
  await enter.click();
  await expect(page.locator('.ant-message-success')).toHaveText('Medium fleet on 2030-06-15, with supper');
});
