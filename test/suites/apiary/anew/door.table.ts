import { expect, test } from '@playwright/test';

const REFUSED = [
  ['maud', 'a wrong password'],
  ['nobody', 'a stranger'],
];

for (const [user, title] of REFUSED) {
  test(`${title} is refused`, async ({ page }) => {
    await page.goto('/door');
    await page.getByLabel('User').fill(user);
    await page.getByLabel('Password').fill('guess');
    await page.getByRole('button', { name: 'Enter' }).click();
    await expect(page.locator('.ui-note')).toHaveText('Not known');
  });
}
