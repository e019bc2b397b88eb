import { expect, test } from '@playwright/test';

test('a call on the radio is shown', async ({ page }) => {
  await page.routeWebSocket('**/channel', (socket) => socket.send(JSON.stringify({ ship: 'Brisk', says: 'Inbound' })));
  await page.goto('/radio');
  await expect(page.locator('#calls li')).toHaveText(['Brisk: Inbound']);
});
