import { expect, test } from '@playwright/test';

test('sends a booking', async ({ page }) => {
  await page.goto('/reserve');
  const answered = page.waitForResponse((each) => each.url().endsWith('/api/bookings') && each.ok());
  await page.getByRole('button', { name: 'Book' }).click();
  expect((await (await answered).json()).state).toBe('Booked');
});
