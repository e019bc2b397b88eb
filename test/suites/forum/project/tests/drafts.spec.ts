import { expect, test } from '@playwright/test';
import { fake } from '../lib/fake';

test('drafts are listed in the order in which they were written', async ({ page }) => {
  const drafts = [fake.phrase(), fake.phrase()];
  await page.goto('/drafts');
  for (const draft of drafts) {
    await page.getByPlaceholder('New draft').fill(draft);
    await page.keyboard.press('Enter');
  }
  await expect(page.locator('.draft')).toHaveText(drafts);
});
