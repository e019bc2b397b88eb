import { expect, test } from '@playwright/test';

test('names the lead', async ({ page }) => {
  await page.goto('/cast');
  await expect(page.locator('//h2[.="Hamlet"]/following-sibling::span')).toHaveText('Noor Haddad');
});
