import { expect, test } from '@playwright/test';

test.use({ viewport: { width: 375, height: 667 } });

test('reaches the tickets on a phone', async ({ page }) => {
  await page.goto('/menu');
  await page.getByRole('link', { name: 'Tickets' }).click({ timeout: 1000 });
  await expect(page.getByRole('heading')).toHaveText('Ticket');
});
