import { expect, test } from '@playwright/test';
import { GuestsPage } from './support/guests-page';

test('a stay ends only once that is confirmed', async ({ page }) => {
  const guests = new GuestsPage(page);
  await guests.open();

  await guests.askToEnd('Milo');
  await expect(page.locator('.mat-dialog-title')).toHaveText('End the stay of Milo?');
  await page.locator('.mat-dialog-actions button').first().click();
  await expect(page.locator('.mat-dialog-container')).toHaveCount(0);
  await page.reload();
  await expect(guests.names).toContainText(['Milo']);

  await guests.askToEnd('Milo');
  await page.locator('.mat-dialog-actions .mat-warn').click();
  await expect(page.locator('.mat-simple-snackbar')).toContainText('Milo has gone home');
  await page.reload();
  await expect(guests.names).toHaveText(['Rex', 'Bella', 'Luna', 'Otto', 'Daisy']);
});
