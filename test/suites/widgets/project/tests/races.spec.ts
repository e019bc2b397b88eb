import { expect, test } from '@playwright/test';

test('next month has its races', async ({ page }) => {
  await page.clock.setFixedTime(new Date('2030-03-05T12:00:00Z'));
  await page.goto('/races');
  await page.getByRole('button', { name: 'next', exact: true }).click();
  await expect(page.locator('.fc-left h2')).toHaveText('April 2030');
  await expect(page.locator('.fc-title')).toHaveText(['Spring series', 'Pursuit']);
  await page.locator('.fc-day-grid-event', { hasText: 'Spring series' }).click();
  await expect(page.getByRole('status')).toHaveText('Spring series: 14 boats');
});
