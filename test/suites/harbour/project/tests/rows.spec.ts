import { expect, test } from '@playwright/test';

test('a click with Shift chooses a range', async ({ page }) => {
  await page.goto('/rows');
  await page.getByRole('button', { name: 'Start' }).click();
  await page.getByRole('checkbox').last().click({ modifiers: ['Shift'] });
  await expect(page.getByRole('status')).toHaveText('2 chosen');
});
