import { expect, test } from '@playwright/test';
import { fake } from '../lib/fake';

test('the latest post is shown', async ({ page }) => {
  const latest = { author: fake.name(), text: fake.sentence() };
  await page.route('**/api/latest', (route) => route.fulfill({ json: latest }));
  await page.goto('/latest');
  await expect(page.locator('.author')).toHaveText(latest.author);
  await expect(page.getByRole('blockquote')).toHaveText(latest.text);
});
