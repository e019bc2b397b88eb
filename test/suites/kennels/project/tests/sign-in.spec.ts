import { expect, type Page, test } from '@playwright/test';

async function signIn(page: Page, password: string) {
  await page.goto('/takings');
  await page.waitForURL('**/sign-in');
  await page.fill('.mat-input-element', password);
  await page.click('.mat-raised-button');
}

test('a wrong password is refused', async ({ page }) => {
  await signIn(page, 'not-the-password');
  await expect(page.locator('.mat-simple-snackbar')).toHaveText('Wrong password');
  expect(page.url()).toContain('/sign-in');
});

test('the keeper sees the takings', async ({ page }) => {
  await signIn(page, process.env.KEEPER_PASSWORD ?? '');
  await expect(page.locator('h1')).toHaveText('Takings');
  await expect(page.locator('.mat-card-title')).toHaveText(/^€[1-9][\d,]*\.\d\d$/);
});
